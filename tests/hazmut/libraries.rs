//! The packs of libraries, built in or drafted, give mutants that compile against the real jars.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use hazmut::analysis::Filter;
use hazmut::emit;
use hazmut::mutate::Mutant;

use crate::support::mutants::{
    assert_all_compile, folder_of, in_repository, mutants_beside_skipped,
};
use crate::support::tools;

const COROUTINES: &str = "org.jetbrains.kotlinx:kotlinx-coroutines-core-jvm:1.10.2";

/// The mutants of a project, which must include each operator that a comment in `source` names on its line.
fn marked_mutants(project: &Path, source: &str, skipped: &[&str]) -> Vec<Mutant> {
    let mutants = mutants_beside_skipped(project, &Filter::default(), skipped);
    let mut missed = Vec::new();
    for (number, line) in (1..).zip(source.lines()) {
        for operator in line.split_once("// ").unwrap_or_default().1.split_whitespace() {
            let is_marked =
                |mutant: &Mutant| mutant.line() == number && mutant.operator.as_str() == operator;
            missed.extend((!mutants.iter().any(is_marked)).then_some((number, operator)));
        }
    }
    assert_eq!(missed, [], "in\n{source}");
    mutants
}

fn fixture_mutants(name: &str, skipped: &[&str]) -> Vec<Mutant> {
    let source = fs::read_to_string(in_repository(&format!("tests/fixtures/libraries/{name}")));
    let source = source.unwrap();
    marked_mutants(folder_of([(format!("src/main/java/{name}"), &source)]).path(), &source, skipped)
}

fn succeed(command: &mut Command) {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

fn assert_all_kotlin_compiles(mutants: &[Mutant], class_path: &[PathBuf]) {
    let folder = folder_of(mutants.iter().enumerate().map(|(number, mutant)| {
        let source = String::from_utf8(emit::mutated_source(mutant)).unwrap();
        (
            format!("{}.kt", mutant.id),
            source.replacen("package ", &format!("package m{number}."), 1),
        )
    }));
    let mut kotlinc = tools::kotlinc();
    kotlinc.current_dir(folder.path()).args(["-nowarn", "-d", "classes"]);
    kotlinc.args(mutants.iter().map(|mutant| folder.path().join(format!("{}.kt", mutant.id))));
    let options = ["-Xskip-metadata-version-check", "-opt-in=com.juul.kable.ExperimentalKableApi"];
    succeed(kotlinc.args(options).arg("-cp").arg(tools::join(class_path)));
}

#[test]
fn mutants_of_java_libraries_compile() {
    let libraries = [
        "no.nordicsemi.android:ble:2.7.5:aar",
        "no.nordicsemi.android.support.v18:scanner:1.6.0:aar",
        "com.polidea.rxandroidble2:rxandroidble:1.17.2:aar",
        "io.reactivex.rxjava2:rxjava:2.2.21",
        "android-all",
    ];
    assert_all_compile(&fixture_mutants("Lamp.java", &[]), &libraries.map(tools::artifact), &[]);
}

#[test]
fn mutants_of_kotlin_libraries_compile() {
    let libraries = [
        "com.juul.kable:kable-core-android:0.44.3:aar",
        "no.nordicsemi.android.kotlin.ble:client:1.3.0:aar",
        "no.nordicsemi.android.kotlin.ble:core:1.3.0:aar",
        COROUTINES,
        "android-all",
    ];
    let mut mutants = fixture_mutants("Kable.kt", &["8: NRDM: Kotlin's types rule this null out"]);
    mutants.extend(fixture_mutants("NordicKotlin.kt", &[]));
    assert_all_kotlin_compiles(&mutants, &libraries.map(tools::artifact));
}

#[test]
fn a_draft_holds_a_kotlin_library_as_kotlin_sees_it() {
    let library = "package com.acme
        typealias Dials = List<Radio>
        @JvmInline value class Band(val hertz: Int)
        internal class Secret { class Inner }
        class Radio internal constructor() {
            var volume: Int? = null
            val name: String get() = \"\"
            val station: String? = null
            @JvmField val serial = 0
            internal fun reset() {}
            @Deprecated(\"\", level = DeprecationLevel.HIDDEN) fun getOld() = 0
            suspend fun connect(band: Band = Band(1), loud: Boolean, onReady: suspend Radio.(Int) -> Unit = {}) {}
            companion object Factory { const val MAX = 9; fun all(): Dials = emptyList() }
        }
        fun Radio.stop(vararg reasons: String) {}
        val Radio.isOn get() = true";
    let app = "package app
        import com.acme.*
        suspend fun play(): String {
            val radio = Radio.all().first() // NDID
            radio.connect(loud = true) { // DDM SCPDM
                if (isOn) stop() // DDM SCDM
            }
            return radio.name // RCTDGM
        }";
    let settings = "packs: [acme.yaml]";
    let project = folder_of([("src/main/kotlin/App.kt", app), ("hazmut.yaml", settings)]);
    let sources = folder_of([("Radio.kt", library)]);
    let jar = sources.path().join("acme.jar");
    succeed(tools::kotlinc().arg(sources.path().join("Radio.kt")).arg("-d").arg(&jar));
    let mut hazmut = Command::new(env!("CARGO_BIN_EXE_hazmut"));
    succeed(hazmut.current_dir(project.path()).args(["pack", "draft"]).arg(&jar));

    let signatures = fs::read_to_string(project.path().join("acme.sig")).unwrap();
    assert_eq!(
        signatures.split_once("\n\n").unwrap().1.replace("com.acme.", "").replace("java.lang.", ""),
        "value class Band : Object
  <init>(int hertz)
  boolean equals(Object other)
  val int hertz
  int hashCode()
  String toString()

kotlin class Radio : Object
  static Radio.Factory Factory
  static int MAX = 9
  int serial
  suspend void connect(Band band = _, boolean loud, kotlin.ExtensionFunction<Radio,int,void> onReady = _)
  val String name
  val String? station
  var Integer? volume

companion Radio.Factory : Object
  java.util.List<Radio> all()

file RadioKt
  typealias Dials = java.util.List<Radio>
  val boolean isOn(this Radio)
  void stop(this Radio, String... reasons)
"
    );
    let mutants = marked_mutants(project.path(), app, &[]);
    assert!(mutants.iter().any(|mutant| emit::replacement(mutant) == "radio.station!!"));
    assert_all_kotlin_compiles(&mutants, &[jar]);
}
