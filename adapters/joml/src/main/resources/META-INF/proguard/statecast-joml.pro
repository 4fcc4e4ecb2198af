# The runtime finds the fields and constructors of these structs by reflection.
-keepclassmembers class org.joml.AxisAngle4d,
    org.joml.AxisAngle4f,
    org.joml.Matrix2d,
    org.joml.Matrix2f,
    org.joml.Matrix3d,
    org.joml.Matrix3f,
    org.joml.Matrix3x2d,
    org.joml.Matrix3x2f,
    org.joml.Quaterniond,
    org.joml.Quaternionf,
    org.joml.Vector2L,
    org.joml.Vector2d,
    org.joml.Vector2f,
    org.joml.Vector2i,
    org.joml.Vector3L,
    org.joml.Vector3d,
    org.joml.Vector3f,
    org.joml.Vector3i,
    org.joml.Vector4L,
    org.joml.Vector4d,
    org.joml.Vector4f,
    org.joml.Vector4i,
    dev.statecast.joml.Matrices$Cells* {
    !static !transient <fields>;
    <init>(...);
}

# The game's version of JOML may lack a class that has an adapter here.
-dontwarn dev.statecast.joml.**
-dontwarn dev.statecast.adapters.org.joml.**
