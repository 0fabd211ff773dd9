# Settings for hazmut. Every key is optional; `hazmut check` checks this file.
format: 1

# Which files to mutate, in patterns like those of .gitignore. Tests never are.
# include: [app/src/main]
# exclude: ["**/legacy/**", "*Preview.kt"]

# What to build and test, as --variant, --module, --task and the arguments after -- do.
# variant: freeDebug
# modules: [":app"]
# tasks: [testFreeDebugUnitTest]
# build_args: [--offline]

# The lowest API level that the app runs on. Found in the build files: MIN_SDK.
# min_sdk: 21

# Both sets of operators are applied, unless you name one: paper or extended.
# set: paper

# Switch operators off or tune them. `hazmut operators DVO` shows what one takes.
# operators:
#   SDMC: { enabled: false }

# Equivalent mutants by id, each with the reason. They leave the score and stay in reports.
# In the source, `// hazmut: ignore DDM reason` does the same for one line.
# ignore:
#   DDM-0123456789: the socket is closed again in onDestroy
