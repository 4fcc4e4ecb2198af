# The runtime finds the fields and constructors of these structs by reflection.
-keepclassmembers class com.badlogic.gdx.math.Affine2,
    com.badlogic.gdx.math.Circle,
    com.badlogic.gdx.graphics.Color,
    com.badlogic.gdx.math.Ellipse,
    com.badlogic.gdx.math.GridPoint2,
    com.badlogic.gdx.math.GridPoint3,
    com.badlogic.gdx.math.Plane,
    com.badlogic.gdx.math.Quaternion,
    com.badlogic.gdx.math.collision.Ray,
    com.badlogic.gdx.math.Rectangle,
    com.badlogic.gdx.math.collision.Segment,
    com.badlogic.gdx.math.collision.Sphere,
    com.badlogic.gdx.math.Vector2,
    com.badlogic.gdx.math.Vector3,
    com.badlogic.gdx.math.Vector4,
    dev.statecast.gdx.Geometry$Corners,
    dev.statecast.gdx.Items,
    dev.statecast.gdx.Matrices$Cells*,
    dev.statecast.gdx.Outline {
    !static !transient <fields>;
    <init>(...);
}

# A constructor is known by the names of its parameters' classes.
-keepnames class com.badlogic.gdx.math.Vector3

# The game's version of libGDX may lack a class that has an adapter here.
-dontwarn dev.statecast.gdx.**
-dontwarn dev.statecast.adapters.com.badlogic.gdx.**
