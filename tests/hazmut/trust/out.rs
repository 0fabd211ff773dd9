//! OUT is hazmut's own, and the only place that it writes to.

use std::fs;
use std::path::Path;
use std::time::SystemTime;

use hazmut::build::workspace::Workspace;
use hazmut::out::Out;
use hazmut::project::Project;
use hazmut::project::inputs::Overlay;
use hazmut::source::RelativePath;
use tempfile::TempDir;

use super::WITHOUT_PRIVILEGES;
use serde_json::json;

use crate::support::cli::{hazmut, script};
use crate::support::mutants::folder_of;
use crate::support::results::{LOCATOR, judged};

/// A project in `app`, beside a folder `mine` that is none of hazmut's business.
fn beside_mine(preparation: &str) -> TempDir {
    let folder = folder_of([
        (&*format!("app/{}", LOCATOR.0), LOCATOR.1),
        ("app/pom.xml", "<project/>"),
        ("mine/mutants/notes.txt", "mine"),
        ("mine/report.json", "mine"),
    ]);
    let results = judged(&[], &[]);
    let shard = hazmut::results::Results { shard: "1/1".parse().ok(), ..results };
    fs::write(folder.path().join("shard.json"), shard.to_bytes().unwrap()).unwrap();
    script(folder.path(), "", &format!("set -e; {preparation}")).text();
    folder
}

/// The name, kind, mode, time and content of everything but OUT.
fn state(root: &Path) -> String {
    let list = "find . -name hazmut-out -prune -o -type d -print -o -printf '%p %y %m %T@\n' -type f -exec cksum {} + | sort";
    script(root, "", list).text()
}

/// Each command that writes to OUT. TDC finds no mutant here, so `run` needs no build.
const WRITERS: [&str; 3] = ["generate app --full", "run app --operator TDC", "merge shard.json"];

#[test]
fn a_folder_with_other_content_is_left_alone() {
    let folder = beside_mine("ln -s mine link; ln -s ../mine app/hazmut-out");
    let (root, before) = (folder.path(), state(folder.path()));
    for command in WRITERS {
        for out in ["mine", "link", "app/hazmut-out", "app/src"] {
            hazmut(root, &format!("{command} --out {out}"))
                .ends(1, "holds files that hazmut did not write");
        }
        hazmut(root, &format!("{command} --out mine/report.json"))
            .ends(1, "cannot write to mine/report.json: it is a file");
    }
    for out in ["app", "."] {
        hazmut(root, &format!("generate app --out {out}")).ends(1, "the project lies inside");
    }
    assert_eq!(state(root), before);
}

#[test]
fn what_a_user_puts_in_out_stays_and_a_project_there_is_never_replaced() {
    let folder = beside_mine("rm app/pom.xml; mkdir out; touch out/.DS_Store");
    let root = folder.path();
    hazmut(root, "generate app --full --out out").text();
    let mine = ["notes.txt", ".gitignore", "mutants/mine/notes.txt"]
        .map(|path| root.join("out").join(path));
    fs::create_dir(root.join("out/mutants/mine")).unwrap();
    mine.iter().for_each(|path| fs::write(path, "mine").unwrap());
    for command in WRITERS {
        hazmut(root, &format!("{command} --out out")).text();
    }
    assert_eq!(mine.map(|path| fs::read(path).unwrap()), [b"mine"; 3]);
    script(root, "", "\"$0\" generate out/mutants/DDM-*/tree --out out")
        .ends(1, "the project lies inside");
}

#[test]
fn out_stays_out_of_git_and_is_never_source_even_in_a_source_folder() {
    let folder = beside_mine("cd app; git init -q; git add .");
    let app = folder.path().join("app");
    let look = || script(&app, "", "\"$0\" list 2>&1; git status --porcelain -uall").text();
    let before = look();
    for out in ["hazmut-out", "src/main/java/results", "second"] {
        hazmut(&app, &format!("generate --full --out {out}")).text();
        assert_eq!(look(), before, "{out}");
    }
    let copied = script(&app, "", "cd second/mutants/DDM-*/tree; find . -type f | sort").text();
    assert_eq!(copied, format!("./pom.xml\n./{}\n", LOCATOR.0));
}

#[test]
fn a_second_command_on_one_out_is_refused_until_the_first_ends() {
    let folder = beside_mine("");
    let first = Out::claim(&folder.path().join("out")).unwrap();
    let report = first.write("report.json", b"first").unwrap();
    for command in WRITERS {
        hazmut(folder.path(), &format!("{command} --out out"))
            .ends(1, "another hazmut is using out");
    }
    assert_eq!(fs::read(report).unwrap(), b"first");
    drop(first);
    // A process that another test is starting may hold the lock until it runs its program.
    script(folder.path(), "", "flock out/.hazmut-out true && \"$0\" generate app --out out").text();
}

/// Makes both kinds of copy, and returns their roots.
fn copies(root: &Path) -> [String; 2] {
    hazmut(root, "generate app --full --operator DDM").text();
    let project = Project::discover(&root.join("app")).unwrap();
    let out = Out::claim(&root.join("app/hazmut-out")).unwrap();
    let overlay = Overlay::from([(RelativePath::new(LOCATOR.0), b"changed".to_vec())]);
    let mut workspace = Workspace::open(&project, &out, overlay.clone()).unwrap();
    workspace.apply_overlay(&overlay).unwrap();
    ["app/hazmut-out/mutants/*/tree".into(), workspace.root().display().to_string()]
}

#[test]
fn what_git_clean_leaves_of_out_is_still_hazmut_s_own() {
    let folder = beside_mine("cd app; git init -q; git add .");
    let app = folder.path().join("app");
    let list = || script(&app, "", "\"$0\" list 2>&1").text();
    let before = list();
    copies(folder.path());
    let left = script(&app, "", "git clean -qfdx; ls -A hazmut-out").text();
    assert_eq!((left.as_str(), list()), ("work\n", before));
    hazmut(&app, "generate").text();
    assert_eq!(script(&app, "", "git ls-files -o --exclude-standard").text(), "");
}

#[test]
fn copies_of_secrets_keep_their_permissions_in_a_folder_that_others_cannot_enter() {
    let folder = beside_mine(
        "cd app; touch local.properties key.jks gradlew; chmod 600 local.properties; chmod 400 key.jks; chmod 755 gradlew",
    );
    for copy in copies(folder.path()) {
        let modes = format!("cd {copy}; stat -c %a local.properties key.jks gradlew");
        assert_eq!(script(folder.path(), "", &modes).text(), "600\n400\n755\n");
    }
    let modes = script(folder.path(), "", "cd app/hazmut-out; stat -c %a mutants work").text();
    assert_eq!(modes, "700\n700\n");
}

#[test]
fn writing_to_every_file_of_a_copy_changes_none_of_the_user_s() {
    let folder = beside_mine(
        "cd app; ln -s ../mine outer; ln -s \"$PWD/../mine/report.json\" file; ln -s \"$PWD/src\" absolute
         ln -s pom.xml inner; ln pom.xml hard; ln -s .. up; ln -s . here; ln -s loop loop; ln -s gone dangling; mkfifo pipe",
    );
    let (root, before) = (folder.path(), state(folder.path()));
    for copy in copies(root) {
        let spoil = format!(
            "set -e; cd {copy}; ls; find -L . -type f | while read -r file; do echo spoilt >\"$file\"; done; touch outer/new absolute/new"
        );
        assert_eq!(
            script(root, "", &spoil).text(),
            "absolute\nfile\nhard\ninner\nouter\npom.xml\nsrc\n"
        );
    }
    assert_eq!(state(root), before);
}

#[test]
fn links_that_come_with_out_are_replaced_and_not_followed() {
    let folder = beside_mine(
        "mkdir app/hazmut-out; cd app/hazmut-out; touch .hazmut-out
         for name in report.json results.json .gitignore work.json; do ln -s ../../mine/report.json $name; done
         ln -s ../../mine/mutants mutants; ln -s ../../mine work",
    );
    let (root, before) = (folder.path(), state(folder.path()));
    hazmut(root, "merge shard.json --out app/hazmut-out").text();
    copies(root);
    script(root, "", "ln -sf ../../mine/report.json app/hazmut-out/.hazmut-out").text();
    hazmut(root, "generate app").ends(1, ".hazmut-out is a link");
    assert_eq!(state(root), before);
}

#[test]
fn a_project_that_cannot_be_written_to_needs_only_another_out() {
    let folder = beside_mine("chmod -R a-w app");
    let run = |options: &str| {
        script(folder.path(), WITHOUT_PRIVILEGES, &format!("\"$0\" generate app --full {options}"))
    };
    run("").ends(1, "cannot write to app/hazmut-out: Permission denied");
    for _twice in 0..2 {
        run("--out out").ends(0, "5 mutants");
    }
    script(folder.path(), "", "chmod -R u+w app").text();
}

#[test]
fn the_copy_of_a_revision_is_as_private_as_the_others() {
    let folder = beside_mine(
        "cd app; rm pom.xml; git init -q; git add .; git -c user.name=a -c user.email=a@b commit -qm first",
    );
    let mode = "\"$0\" run app --since HEAD >&2 && stat -c %a app/hazmut-out/revision";
    assert_eq!(script(folder.path(), "", mode).text(), "700\n");
}

#[test]
fn a_folder_that_is_only_named_like_build_output_is_copied() {
    let folder = beside_mine(
        "cd app; mkdir -p bin build out/app target
         touch bin/firmware.hex build/rules.xml out/app/Locator.class target/app.jar",
    );
    for copy in copies(folder.path()) {
        let list = format!("cd {copy}; ls; ls bin build");
        assert_eq!(
            script(folder.path(), "", &list).text(),
            "bin\nbuild\npom.xml\nsrc\nbin:\nfirmware.hex\n\nbuild:\nrules.xml\n"
        );
    }
}

#[test]
fn a_link_within_the_project_is_no_change_since_a_revision() {
    let folder = beside_mine(
        "cd app; ln -s pom.xml inner; git init -q; git add .
         git -c user.name=a -c user.email=a@b commit -qm first",
    );
    let changes = || hazmut(folder.path(), "select app --since HEAD --format changes").text();
    assert_eq!(changes(), "");
    script(folder.path(), "", "ln -sfn src app/inner").text();
    assert!(changes().contains("inner"));
}

/// On Windows, one of the two paths may have the prefix of long paths. A link is the nearest here.
#[test]
fn a_path_is_found_below_a_root_however_either_is_spelt() {
    let folder = beside_mine("ln -s app link");
    let within = |root: &str, path: &str| {
        let [root, path] = [root, path].map(|path| folder.path().join(path));
        RelativePath::within(&root, &path).map(|path| path.to_string())
    };
    assert_eq!(within("app", "link/src/new/A.java").unwrap(), "src/new/A.java");
    assert_eq!(within("link", "app/src/../build/../tmp").unwrap(), "tmp");
    assert_eq!(within("app", "app/../other"), None);
}

#[test]
fn what_is_written_while_tests_run_is_undone_unless_another_step_wrote_it() {
    let folder = beside_mine("touch app/build.gradle; echo mine > app/kept; echo mine > app/gone");
    let project = Project::discover(&folder.path().join("app")).unwrap();
    let out = Out::claim(&folder.path().join("app/hazmut-out")).unwrap();
    let workspace = Workspace::open(&project, &out, Overlay::new()).unwrap();
    let step = |commands: &str| {
        let now = || SystemTime::UNIX_EPOCH.elapsed().unwrap().as_millis() as u64;
        let start = now();
        // The kernel's clock for files lags.
        script(workspace.root(), "", &format!("sleep .03; {commands}; sleep .03")).text();
        [start, now()]
    };
    step("mkdir -p build/{classes,empty}; touch build/classes/A.class");
    let [start, end] =
        step("mkdir -p build/a/b; touch build/a/b/c build/classes/B.class; echo > kept; rm gone");
    step("touch build/later");
    let steps = [
        json!({ "step": "tests-start", "name": ":test", "time": start }),
        json!({ "step": "other", "start": start, "end": end, "outputs": [workspace.root().join("build/classes")] }),
        json!({ "step": "tests-end", "name": ":test", "time": end }),
    ];
    fs::write(workspace.steps_file(), steps.map(|step| step.to_string()).join("\n")).unwrap();
    let left = || {
        workspace.restore().unwrap();
        script(workspace.root(), "", "echo $(find build -mindepth 1 | sort) $(cat kept gone)")
            .text()
    };
    let built = "build/classes build/classes/A.class build/classes/B.class build/empty build/later mine mine\n";
    assert_eq!(left(), built);
    step("touch build/classes/by-a-worker");
    assert_eq!(left(), built);
}
