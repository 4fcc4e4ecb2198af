# Generated code finds the members that it may not name by their names, and reaches inherited
# ones by counting superclasses.
# A schema loads a class that has no generated code by its name, and saves note the names of all.
-keep @dev.statecast.annotations.Replicated class *
-keep class * extends @dev.statecast.annotations.Replicated *
-keep,allowobfuscation @dev.statecast.annotations.ReplicatedStruct class *
-keepclassmembers @dev.statecast.annotations.Replicated class * {
    @dev.statecast.annotations.ReplicatedProperty <fields>;
    !public !static <methods>;
}
-keepclassmembers class * extends @dev.statecast.annotations.Replicated * {
    @dev.statecast.annotations.ReplicatedProperty <fields>;
    !public !static <methods>;
}
-keepclassmembers @dev.statecast.annotations.ReplicatedStruct class * {
    !static !transient <fields>;
}
-keep class * extends @dev.statecast.annotations.ReplicatedStruct * {
    !static !transient <fields>;
}

# The runtime finds a constructor by the names of its parameters' types, and an inner class's outer
# instance by the name of its hidden field.
-keepclassmembers,includedescriptorclasses @dev.statecast.annotations.Replicated class * { <init>(...); }
-keepclassmembers,includedescriptorclasses @dev.statecast.annotations.ReplicatedStruct class * { <init>(...); }
-keepclassmembers,includedescriptorclasses class * extends @dev.statecast.annotations.Replicated * { <init>(...); }
-keepclassmembers,includedescriptorclasses class * extends @dev.statecast.annotations.ReplicatedStruct * { <init>(...); }
-keepclassmembers class * { synthetic final *** this$*; }

# Enum constants are listed through Class.getEnumConstants.
-keepclassmembers enum * {
    public static **[] values();
}

# Generated code finds a private class by its name.
-keepnames enum !dev.statecast.internal.**,**$*
-keepnames @dev.statecast.annotations.ReplicatedStruct class **$*
-keepclassmembers,includedescriptorclasses class * {
    @dev.statecast.annotations.ReplicatedProperty *;
    @dev.statecast.annotations.Rpc <methods>;
    @dev.statecast.annotations.Predicted <methods>;
}

# A schema reads its descriptor set from its own package.
-keepnames class * extends dev.statecast.WorldSchema

# A world tells a marked class from an unmarked subclass, and reads whether it is dormant.
-keep @interface dev.statecast.annotations.Replicated { *; }
-keep @interface dev.statecast.annotations.ReplicatedAsParent
-keep enum dev.statecast.annotations.Condition { *; }
-keepattributes RuntimeVisibleAnnotations,AnnotationDefault

# Code that is generated for Android does not use this class.
-dontwarn dev.statecast.generated.MemberHandles

# The flight recorder is used only where it is found.
-dontwarn jdk.jfr.**
-dontwarn dev.statecast.internal.jfr.**
