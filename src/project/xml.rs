//! The few XML files of a build, as plain elements, and what a manifest says about its module.

use super::layout::Layout;
use super::tree::{MANIFEST, Tree};
use crate::source::RelativePath;

/// Deeper elements are dropped: no build file says anything there.
const MAX_DEPTH: usize = 32;

/// An XML element, with its text and children.
#[derive(Debug, Default)]
pub struct Element {
    pub name: String,
    pub text: String,
    attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
}

impl Element {
    /// The root element of a file; one that is not XML is noted.
    pub fn read(tree: &mut Tree, path: &RelativePath) -> Option<Self> {
        let text = tree.read(path)?;
        let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
        match roxmltree::Document::parse_with_options(text.trim_start(), options) {
            Ok(document) => Some(Self::of(document.root_element(), MAX_DEPTH)),
            Err(error) => {
                tree.leave_out(path, format!("is not well-formed XML: {error}"));
                None
            }
        }
    }

    fn of(node: roxmltree::Node, depth: usize) -> Self {
        let children = node.children().filter(|child| child.is_element() && depth > 0);
        Self {
            name: node.tag_name().name().to_owned(),
            text: node.text().unwrap_or_default().trim().to_owned(),
            attributes: node
                .attributes()
                .map(|attribute| (attribute.name().to_owned(), attribute.value().to_owned()))
                .collect(),
            children: children.map(|child| Self::of(child, depth - 1)).collect(),
        }
    }

    /// The elements at a path such as `modules/module`, in which `*` is any name.
    pub fn all(&self, path: &str) -> Vec<&Element> {
        path.split('/').fold(vec![self], |parents, name| {
            let children = parents.into_iter().flat_map(|parent| &parent.children);
            children.filter(|child| child.name == name || name == "*").collect()
        })
    }

    pub fn text_at(&self, path: &str) -> Option<&str> {
        self.all(path).first().map(|element| element.text.as_str())
    }

    fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }
}

/// Adds what the module's manifest says. A build file's `minSdk` overrides it, as in a real build.
pub fn apply_manifest(tree: &mut Tree, layout: &mut Layout) {
    let folders = ["src/main", "src/androidMain", "."];
    let mut paths = folders.iter().filter_map(|folder| layout.dir.join(folder)?.join(MANIFEST));
    let Some(manifest) = paths.find_map(|path| Element::read(tree, &path)) else {
        return;
    };
    let values = |element, name| {
        manifest.all(element).into_iter().filter_map(move |element| element.attribute(name))
    };
    let min_sdk = values("uses-sdk", "minSdkVersion").find_map(|level| level.trim().parse().ok());
    layout.is_android = true;
    layout.min_sdk = layout.min_sdk.or(min_sdk);
    layout.is_test_app |= manifest.attribute("package").is_some_and(|own| {
        values("instrumentation", "targetPackage")
            .any(|target| target != own && !target.starts_with('$'))
    });
}
