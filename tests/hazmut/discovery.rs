//! Modules, source sets and SDK levels, as they are read from build files.

use hazmut::project::{BuildSystem, Project};

use crate::support::mutants::folder_of;

const ANDROID: &str = "plugins { id 'com.android.application' }\n";

/// Checks a project of `files` and of empty `sources`, each given as `path module kind`, or as
/// `path` alone if it belongs to no module.
#[track_caller]
fn discover(files: &[(&str, &str)], sources: &[&str]) -> Project {
    let paths = sources.iter().map(|entry| (entry.split(' ').next().unwrap(), ""));
    let folder = folder_of(paths.chain(files.iter().copied()));
    let project = Project::discover(folder.path()).unwrap();
    let mut found = Vec::new();
    for module in &project.modules {
        let sources = module.sources.iter();
        found.extend(
            sources.map(|source| format!("{} {} {:?}", source.path, module.name, source.kind)),
        );
    }
    let mut expected: Vec<_> =
        sources.iter().copied().filter(|entry| entry.contains(' ')).collect();
    found.sort();
    expected.sort();
    assert_eq!(found, expected);
    project
}

fn complaints(project: &Project) -> Vec<String> {
    project
        .unreadable
        .iter()
        .map(|(path, reason)| format!("{path} {}", reason.split(';').next().unwrap()))
        .collect()
}

#[test]
fn gradle_modules_come_from_the_settings_and_the_build_s_own_code_is_left_out() {
    let settings = "include(\n  \":app\",\n  \":core:ble\",\n)\n// include(\":old\")\ninclude(\":sdk\")\n\
                    project(\":sdk\").projectDir = file(\"vendor/sdk\")\nincludeBuild(\"logic\")";
    let project = discover(
        &[
            ("settings.gradle.kts", settings),
            ("app/build.gradle", ANDROID),
            ("core/ble/build.gradle.kts", ""),
            ("old/build.gradle", ""),
            ("logic/build.gradle.kts", "plugins { `kotlin-dsl` }"),
        ],
        &[
            "app/src/main/java/A.java :app Main",
            "app/src/main/java/build/B.java :app Main",
            "app/src/main/java/test/T.kt :app Main",
            "app/src/test/kotlin/ATest.kt :app UnitTest",
            "app/src/androidTest/java/ATest.java :app DeviceTest",
            "app/build/generated/R.java",
            "core/ble/src/main/kotlin/C.kt :core:ble Main",
            "vendor/sdk/src/main/java/S.java :sdk Main",
            "old/src/main/java/O.java",
            "buildSrc/src/main/kotlin/Versions.kt",
            "logic/src/main/kotlin/Plugin.kt",
            "node_modules/x/android/src/main/java/N.java",
        ],
    );
    assert_eq!(project.build, BuildSystem::Gradle);
    assert_eq!(complaints(&project), ["old is in no source folder of the build"]);
}

#[test]
fn flavours_build_types_and_multiplatform_sets_are_told_from_tests() {
    let flavours =
        format!("{ANDROID}android {{ productFlavors {{ free {{}}\n create(\"abTest\") {{}} }} }}");
    discover(
        &[("settings.gradle", "include ':app', ':shared'"), ("app/build.gradle", &flavours)],
        &[
            "app/src/free/java/F.java :app Main",
            "app/src/abTest/java/F.java :app Main",
            "app/src/freeDebug/kotlin/F.kt :app Main",
            "app/src/testFree/java/T.java :app UnitTest",
            "app/src/testFixtures/java/T.java :app UnitTest",
            "app/src/androidTestFree/java/T.java :app DeviceTest",
            "shared/src/commonMain/kotlin/C.kt :shared Main",
            "shared/src/androidMain/kotlin/A.kt :shared Main",
            "shared/src/androidUnitTest/kotlin/T.kt :shared UnitTest",
            "shared/src/androidInstrumentedTest/kotlin/T.kt :shared DeviceTest",
            "shared/src/iosMain/kotlin/I.kt",
        ],
    );
}

#[test]
fn gradle_scripts_move_and_add_source_folders() {
    let groovy = "android { sourceSets {\n main { java.srcDirs = ['src/main', \"$rootDir/common\"] }\n\
                  test.setRoot('checks')\n androidTest.java.srcDir 'src/main/ui-checks'\n} }";
    let kotlin = "val extra = \"more\"\nandroid.sourceSets.getByName(\"main\") {\n\
                  java.srcDir(extra)\n kotlin.srcDirs(\"gen\") }";
    discover(
        &[
            ("settings.gradle", "include 'a', 'b'"),
            ("a/build.gradle", groovy),
            ("b/build.gradle.kts", kotlin),
        ],
        &[
            "a/src/main/com/A.java :a Main",
            "common/C.java :a Main",
            "a/checks/java/T.java :a UnitTest",
            "a/src/main/ui-checks/U.java :a DeviceTest",
            "b/src/main/java/B.java :b Main",
            "b/more/M.java :b Main",
            "b/gen/G.kt :b Generated",
        ],
    );
}

#[test]
fn min_sdk_is_found_wherever_builds_keep_it() {
    let manifest = r#"<manifest xmlns:a="x"><uses-sdk a:minSdkVersion="9"/></manifest>"#;
    let catalog = "[versions]\nmin-sdk = \"24\" # Nougat\n";
    let constants = "object Wear { const val minSdk = 30 }\nobject Phone { const val minSdk = 25 }";
    let in_manifest = ("app/src/main/AndroidManifest.xml", manifest);
    for (setting, file, level) in [
        ("minSdkVersion 19\n// minSdkVersion 4", in_manifest, Some(19)),
        ("", in_manifest, Some(9)),
        ("minSdk { version = release(29) }", in_manifest, Some(29)),
        ("minSdk = 26 }\nproductFlavors { old { minSdk = 16 }", in_manifest, Some(16)),
        (
            "minSdk = libs.versions.min.sdk.get().toInt()",
            ("gradle/libs.versions.toml", catalog),
            Some(24),
        ),
        ("minSdk rootProject.ext.lowest", ("build.gradle", "ext {\n lowest = 22\n}"), Some(22)),
        ("minSdk = MIN.toInteger()", ("gradle.properties", "# levels\rMIN=23\r"), Some(23)),
        ("minSdk = Wear.minSdk", ("buildSrc/src/main/kotlin/Sdk.kt", constants), Some(30)),
        (
            "}\n}\napply from: '../sdk.gradle'\n{ {",
            ("sdk.gradle", "android.defaultConfig.minSdk = 27"),
            Some(27),
        ),
        ("", ("build.gradle", "subprojects { android { defaultConfig { minSdk 28 } } }"), Some(28)),
        ("minSdk 19", ("hazmut.yaml", "min_sdk: 33"), Some(33)),
        ("minSdk computed()", ("build.gradle", "ext.a = b\next.b = a"), None),
    ] {
        let script =
            format!("\u{feff}{ANDROID}android {{\r\ndefaultConfig {{\r\n{setting}\r\n}}\r\n}}");
        let files = [("settings.gradle", "include ':app'"), ("app/build.gradle", &script), file];
        let project = discover(&files, &["app/src/main/java/A.java :app Main"]);
        assert_eq!(project.modules[0].min_sdk, level, "{setting:?} with {file:?}");
    }
}

#[test]
fn maven_modules_inherit_folders_and_plugins_add_to_them() {
    let parent = "<project><properties><code>source</code></properties>\
                  <build><sourceDirectory>${project.basedir}/${code}</sourceDirectory></build>\
                  <modules><module>one</module><module>two/pom.xml</module><module>.</module></modules></project>";
    let two = "<project><artifactId>second</artifactId><build><plugins><plugin>\
               <artifactId>build-helper-maven-plugin</artifactId><executions><execution>\
               <goals><goal>add-test-source</goal></goals><configuration><sources><source>it</source></sources>\
               </configuration></execution></executions></plugin></plugins></build></project>";
    let one = "<project><artifactId>first</artifactId></project>";
    let project = discover(
        &[("pom.xml", parent), ("one/pom.xml", one), ("two/pom.xml", two)],
        &[
            "one/source/A.java first Main",
            "one/src/main/java/Unused.java",
            "one/src/test/java/T.java first UnitTest",
            "one/target/generated-sources/G.java",
            "two/source/B.java second Main",
            "two/it/T.java second UnitTest",
        ],
    );
    assert_eq!(project.build, BuildSystem::Maven);
    assert_eq!(complaints(&project), ["one/src/main/java is in no source folder of the build"]);
}

#[test]
fn of_two_builds_the_settings_or_else_the_wrapper_choose() {
    for (file, build) in [
        (("README.md", ""), BuildSystem::Maven),
        (("gradlew", ""), BuildSystem::Gradle),
        (("hazmut.yaml", "build_tool: gradle"), BuildSystem::Gradle),
    ] {
        let files = [("pom.xml", "<project/>"), ("build.gradle", ""), file];
        assert_eq!(discover(&files, &[]).build, build);
    }
}

#[test]
fn a_tree_with_no_build_is_read_by_its_folders_packages_and_imports() {
    let tests = r#"<manifest package="t"><instrumentation targetPackage="app"/></manifest>"#;
    let project = discover(
        &[
            ("AndroidManifest.xml", r#"<manifest package="app"/>"#),
            ("robot/AndroidManifest.xml", tests),
            ("src/app/test/Probe.java", "package app.test;"),
            ("src/app/Check.java", "package app;\nimport org.junit.Test;"),
            (
                "src/app/IRemote.java",
                "/* This file is auto-generated.  DO NOT MODIFY. */\npackage app;",
            ),
        ],
        &[
            "src/app/A.java : Main",
            "src/app/test/Probe.java : Main",
            "src/app/Check.java : UnitTest",
            "src/app/IRemote.java : Generated",
            "src/app/._A.java",
            "gen/app/R.java : Generated",
            "bin/app/A.java",
            "robot/src/Walk.java :robot DeviceTest",
        ],
    );
    assert_eq!(project.build, BuildSystem::None);
}

#[test]
fn the_settings_add_folders_and_choose_files_and_idle_patterns_are_named() {
    let settings =
        "source_dirs: odd\ninclude: [src/main, odd/]\nexclude: ['*Preview.kt', legacy, lagecy]";
    let project = discover(
        &[("build.gradle", ""), ("hazmut.yaml", settings)],
        &[
            "odd/O.java : Main",
            "src/main/java/A.java : Main",
            "src/main/java/MapPreview.kt : Excluded",
            "src/main/java/legacy/L.java : Excluded",
            "src/debug/java/D.java : Excluded",
            "src/test/java/T.java : UnitTest",
        ],
    );
    assert_eq!(complaints(&project), ["hazmut.yaml the pattern `lagecy` matches no source file"]);
}
