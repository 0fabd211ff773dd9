//! Where code reaches state that is not the project's own: that of a library, or files.

use std::collections::HashSet;

use super::access::{Access, Store};
use crate::syntax::{Code, Kind, NodeId};

/// How the name of a static method starts that changes state, or hands out a singleton.
const CHANGING: &str =
    "add clear getInstance getProperties init put register remove reset set unregister";

/// The platform's classes that hold a setting for the whole process.
const SETTINGS: &str = "Locale Security System TimeZone";

/// These have no other state, or put it back between tests.
const RESET_PACKAGES: &str = "android. androidx.test. io.mockk. java. javax. junit. kotlin. \
    kotlinx. org.junit. org.mockito. org.powermock. org.robolectric.";

/// How the name of a class ends whose static methods work on their arguments.
const HELPERS: &str = "Compat Util Utils";

const FILE_TYPES: &str = "File FileInputStream FileOutputStream FileReader FileWriter Files Path \
    Paths RandomAccessFile";
const WRITERS: &str = "FileOutputStream FileWriter RandomAccessFile appendBytes appendText \
    bufferedWriter copyTo createNewFile delete deleteExisting deleteIfExists deleteRecursively \
    mkdir mkdirs outputStream printWriter renameTo writeBytes writeText writer";
const WRITERS_OF_FILES: &str = "copy createDirectories createDirectory createFile move newBufferedWriter newOutputStream \
    write writeString";
const READERS: &str = "exists isDirectory isFile listFiles readBytes readLines readText";

fn is_among(list: &str, name: &str) -> bool {
    list.split_whitespace().any(|listed| listed == name)
}

/// The simple names of the project's classes.
pub fn classes<'a>(files: &[Code<'a>]) -> HashSet<&'a str> {
    let of_file = |&code: &Code<'a>| {
        let nodes = code.tree.nodes();
        nodes.filter_map(move |node| match code.kind(node) {
            Kind::Class(class) => Some(class.name.as_str()),
            _ => None,
        })
    };
    files.iter().flat_map(of_file).collect()
}

pub fn accesses(code: Code, own_classes: &HashSet<&str>) -> Vec<(NodeId, Access)> {
    let spelt: HashSet<_> = code.words().map(|(_, word)| word).collect();
    let has_files = FILE_TYPES.split_whitespace().any(|name| spelt.contains(name.as_bytes()));
    let found = code.tree.nodes().filter_map(|node| {
        let of_files = has_files.then(|| of_files(code, node)).flatten();
        let (store, is_changed) = match of_files {
            Some(is_changed) => (Store::Files, is_changed),
            None => of_library(code, node, own_classes)?,
        };
        let access = Access {
            changes: is_changed.then(|| store.clone()).into_iter().collect(),
            uses: [store].into(),
            ..Access::default()
        };
        Some((node, access))
    });
    found.collect()
}

/// Whether a use of files changes them.
fn of_files(code: Code, node: NodeId) -> Option<bool> {
    let name = match code.kind(node) {
        Kind::Call(call) => call.callee.name.as_str(),
        Kind::New(new) => new.ty.simple_name()?,
        _ => return None,
    };
    let class = class_of(code, node).map_or("", |(_, name)| name);
    let writes = is_among(WRITERS, name) || class == "Files" && is_among(WRITERS_OF_FILES, name);
    let reads =
        is_among(READERS, name) || is_among(FILE_TYPES, name) || is_among(FILE_TYPES, class);
    (writes || reads).then_some(writes)
}

/// The library that a node uses, and whether it changes its state.
fn of_library(code: Code, node: NodeId, own_classes: &HashSet<&str>) -> Option<(Store, bool)> {
    let (written, class) = class_of(code, node)?;
    let name = code.tree.member(node)?.name.as_str();
    let is_helper = HELPERS.split_whitespace().any(|ending| class.ends_with(ending));
    let holds_state = is_among(SETTINGS, class) || !is_helper && may_hold_state(code, written);
    // Workers put the standard streams back themselves.
    if own_classes.contains(class) || !holds_state || is_among("setErr setIn setOut", name) {
        return None;
    }
    let is_changed = match code.kind(node) {
        Kind::Call(_) => CHANGING.split_whitespace().any(|start| name.starts_with(start)),
        _ => code.tree.is_written(node),
    };
    Some((Store::Library(class.into()), is_changed))
}

/// `A` in `A.b()`, `A.b`, `p.A.b()` and `A.B.c()`: its node and its simple name.
fn class_of(code: Code<'_>, node: NodeId) -> Option<(NodeId, &str)> {
    let receiver = code.tree.member(node)?.receiver?;
    let name = match code.kind(receiver) {
        Kind::Name(name) => name,
        Kind::Member(member) => &member.name,
        _ => return None,
    };
    if name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase) {
        Some((receiver, name))
    } else {
        class_of(code, receiver)
    }
}

/// By the package that the class as `written` may come from.
fn may_hold_state(code: Code, written: NodeId) -> bool {
    let is_foreign =
        |path: &str| !RESET_PACKAGES.split_whitespace().any(|package| path.starts_with(package));
    let text = code.source.text(code.tree.span(written));
    if text.starts_with(char::is_lowercase) {
        return is_foreign(&text);
    }
    let first = text.split('.').next().unwrap_or_default();
    let imports = code.tree.imports.iter();
    let named = imports.clone().find(|import| import.name().is_some_and(|name| name == first));
    let mut possible =
        imports.filter(|import| named.map_or(import.is_wildcard, |named| named == *import));
    possible.any(|import| is_foreign(&(import.path.join(".") + ".")))
}

/// Whether an offset lies in the initialiser of a static field that only makes objects and sets
/// them up. Loading its class anew then does all that a new process would.
pub fn only_builds_a_value(code: Code, at: u32) -> bool {
    let field = code.member_at(at);
    let is_creation = |node: NodeId| match code.kind(node) {
        Kind::Call(call) => {
            call.callee.name.starts_with(char::is_uppercase) && code.dialect().has_implicit_calls
        }
        other => matches!(other, Kind::New(_)),
    };
    let has_other_effect = |node: NodeId| match code.kind(node) {
        Kind::Call(_) => {
            let mut chain =
                std::iter::successors(Some(node), |&link| code.tree.member(link)?.receiver);
            !chain.any(is_creation)
        }
        Kind::Class(_) | Kind::Function(_) | Kind::Lambda(_) | Kind::MethodReference(_) => true,
        _ => code.tree.written_by(node).is_some(),
    };
    matches!(code.kind(field), Kind::Declaration { .. })
        && code.is_static(field)
        && !code.tree.subtree(field).any(has_other_effect)
}
