//! What usvg drops from a drawing: labels, classes and `data-` attributes. They are kept by id.

use std::ops::Range;

use rustc_hash::FxHashMap;
use usvg::roxmltree::{Document, Node, ParsingOptions};

use super::guards::{check_arcs, check_entities};
use crate::import::limits::{NESTING, SVG_NODES};
use crate::scene::{Group, Properties, Value};
use crate::{Error, Result};

const INKSCAPE: &str = "http://www.inkscape.org/namespaces/inkscape";

/// The elements that become layers or objects.
const NAMED: [&str; 12] =
    ["g", "a", "use", "svg", "switch", "path", "rect", "circle", "ellipse", "line", "polyline", "polygon"];

/// A drawing that is ready for usvg.
pub struct Source {
    /// Every element that matters has an id of its own, and a pixel is a unit of the viewBox.
    pub text: String,
    pub view_box: Option<svgtypes::ViewBox>,
    /// The name, class and properties of each element, by its id in `text`.
    pub notes: FxHashMap<String, Group>,
    pub warnings: Vec<String>,
}

pub fn parse(text: &str) -> Result<Document<'_>> {
    let options =
        ParsingOptions { allow_dtd: true, nodes_limit: SVG_NODES.most as u32, ..ParsingOptions::default() };
    Document::parse_with_options(text, options).map_err(|error| match error {
        usvg::roxmltree::Error::NodesLimitReached => SVG_NODES.exceeded(),
        error => Error::new(format!("the XML is damaged: {error}")),
    })
}

impl Source {
    pub fn new(text: &str) -> Result<Self> {
        check_entities(text)?;
        let document = parse(text)?;
        let root = document.root_element();
        if root.tag_name().name() != "svg" {
            return Err(Error::new(format!("it is not SVG: it starts with <{}>", root.tag_name().name())));
        }
        let view_box = root.attribute("viewBox").map(|text| {
            text.parse()
                .map_err(|_| Error::new(format!("its viewBox is {text:?}, not a corner and a size above 0")))
        });
        let view_box: Option<svgtypes::ViewBox> = view_box.transpose()?;
        check_arcs(root)?;
        let mut edits = Vec::new();
        if let Some(view_box) = view_box {
            edits.push(set(text, root, "width", view_box.w));
            edits.push(set(text, root, "height", view_box.h));
        }

        let mut notes = FxHashMap::default();

        let mut skipped = [("text", 0), ("image", 0), ("mask", 0)];
        for node in root.descendants().skip(1).filter(Node::is_element) {
            NESTING.check(node.ancestors().count() as u64 - 1)?;
            let tag = node.tag_name().name();

            check_arcs(node)?;
            skipped.iter_mut().filter(|kind| kind.0 == tag).for_each(|kind| kind.1 += 1);
            // An element that an entity stands for is written outside the root, and is left alone.
            if !NAMED.contains(&tag) || node.range().start < root.range().start {
                continue;
            }
            let id = node.attribute("id").filter(|&id| !id.is_empty() && !notes.contains_key(id));
            let id = id.map(str::to_owned).unwrap_or_else(|| {
                let id = format!("kiln:{}", notes.len());
                edits.push(set(text, node, "id", &id));
                id
            });
            notes.insert(id, describe(node));
        }

        edits.sort_by_key(|edit| edit.0.start);
        let (mut edited, mut copied) = (String::with_capacity(text.len()), 0);
        for (range, replacement) in edits {
            edited.extend([&text[copied..range.start], &replacement]);
            copied = range.end;
        }
        edited += &text[copied..];
        let skipped = skipped.into_iter().filter(|kind| kind.1 > 0);
        let warnings =
            skipped.map(|(tag, count)| format!("<{tag}> is passed over ({count} in all)")).collect();
        Ok(Self { text: edited, view_box, notes, warnings })
    }

    /// Whether anything may be hidden with `display`, in an attribute or a style.
    pub fn may_hide(&self) -> bool {
        let mut values = self.text.split("display").skip(1);
        values.any(|value| {
            value
                .trim_start_matches(|next: char| next.is_whitespace() || ":=\"'".contains(next))
                .starts_with("none")
        })
    }
}

/// The edit of `text` that gives `node` an attribute.
fn set(text: &str, node: Node, name: &str, value: impl std::fmt::Display) -> (Range<usize>, String) {
    let old = node.attributes().find(|old| old.name() == name && old.namespace().is_none());
    let start = node.range().start;
    let after_name =
        start + text[start..].find(|next: char| next.is_whitespace() || "/>".contains(next)).unwrap_or(0);
    (old.map_or(after_name..after_name, |old| old.range()), format!(" {name}=\"{value}\""))
}

fn describe(node: Node) -> Group {
    let data = node
        .attributes()
        .filter_map(|attribute| Some((attribute.name().strip_prefix("data-")?, attribute.value())));
    let mut properties: Properties = data.map(|(name, text)| (name.into(), value(text))).collect();
    let id = node.attribute("id").unwrap_or_default();
    // Illustrator keeps a name that is not a valid id in `data-name`.
    let label =
        node.attribute((INKSCAPE, "label")).or(node.attribute("data-name")).filter(|label| !label.is_empty());
    properties.remove("name");
    if label.is_some() && !id.is_empty() {
        properties.insert("id".into(), Value::Text(id.into()));
    }
    // Classes that end in a digit, such as `st0` and `cls-1`, are an editor's names for styles.
    let classes = node.attribute("class").unwrap_or_default().split_whitespace();
    let classes: Vec<_> =
        classes.filter(|class| !class.ends_with(|last: char| last.is_ascii_digit())).collect();
    Group { name: label.unwrap_or(id).into(), class: classes.join(" "), properties }
}

fn value(text: &str) -> Value {
    let float = || text.parse().ok().filter(|number: &f32| number.is_finite()).map(Value::Float);
    let typed = text.parse().map(Value::Bool).ok().or(text.parse().map(Value::Int).ok()).or_else(float);
    typed.unwrap_or_else(|| Value::Text(text.into()))
}
