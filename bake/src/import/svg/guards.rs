//! Refuses the small files that would take usvg a vast time or memory.

use rustc_hash::FxHashMap;
use usvg::roxmltree::{Node, NodeId};

use super::styles::{self, Styling};
use crate::import::limits::{ENTITIES, NESTING, STYLE_STEPS, SVG_BYTES, SVG_ELEMENTS};
use crate::{Error, Result};

/// Refuses a text that could be too large with each of its entities in place.
pub fn check_entities(text: &str) -> Result<()> {
    /// The XML reader's own limit on the references that one reference leads to.
    const NESTED: u64 = 256;
    let declared = memchr::memmem::find_iter(text.as_bytes(), "<!ENTITY").map(|start| &text[start..]);
    let (mut longest, mut fan_out) = (0, 1);
    for (count, rest) in (1..).zip(declared) {
        ENTITIES.check(count)?;
        let Some(opening) = rest.find(['"', '\'']) else { break };
        let value = rest[opening + 1..].split(&rest[opening..=opening]).next().unwrap_or_default();
        longest = longest.max(value.len() as u64);
        fan_out = if value.contains('&') { NESTED } else { fan_out };
    }
    let references = memchr::memchr_iter(b'&', text.as_bytes()).filter(|&at| !text[at..].starts_with("&#"));
    SVG_BYTES.check((longest * fan_out).saturating_mul(references.count() as u64))
}

/// Refuses a drawing that would be too large, or nest too deeply, with each of its styles and references in place.
pub fn check_expansion(root: Node) -> Result<()> {
    let sheets = styles::texts(root);
    let (stylings, text) = (styles::apply(root, &sheets)?, root.document().input_text());
    if !(text.contains("href") || text.contains("url(") || stylings.values().any(|it| !it.links.is_empty())) {
        return Ok(());
    }
    let targets = root.descendants().filter_map(|node| Some((node.attribute("id")?, node))).rev().collect();
    Drawing { targets, stylings }.expanded(root, &mut FxHashMap::default(), 0).map(drop)
}

/// The ids in the `url()`s of a value.
fn urls(value: &str) -> impl Iterator<Item = &str> {
    let urls = value.split("url(").skip(1).filter_map(|rest| rest.split(')').next());
    urls.map(|url| url.trim_matches([' ', '"', '\'', '#']))
}

/// Refuses a number so large that usvg would never finish turning an arc of that size into curves.
pub fn check_arcs(node: Node) -> Result<()> {
    const MOST: f64 = 1e12;
    for attribute in node.attributes() {
        let (name, value) = (attribute.name(), attribute.value());
        if !(["r", "rx", "ry", "viewBox"].contains(&name) || name == "d" && value.contains(['a', 'A'])) {
            continue;
        }
        let lists =
            value.split(|next: char| next.is_alphabetic() && !next.eq_ignore_ascii_case(&'e') || next == '%');
        let mut numbers = lists
            .flat_map(|list| svgtypes::NumberListParser::from(list.trim()).map_while(|number| number.ok()));
        if let Some(number) = numbers.find(|number| number.abs() > MOST) {
            let (tag, line) = (node.tag_name().name(), node.document().text_pos_at(node.range().start).row);
            return Err(Error::new(format!(
                "<{tag}> on line {line}: {name} holds {number:e}, and the limit is {MOST:e}"
            )));
        }
    }
    Ok(())
}

#[derive(Clone, Copy, Default)]
struct Size {
    /// With each `<use>` in place.
    bytes: u64,
    /// Likewise, those that the style sheets take.
    steps: u64,
    /// With each clip path, mask, pattern and filter in place too.
    elements: u64,
}

struct Drawing<'a, 'input> {
    /// By id.
    targets: FxHashMap<&'a str, Node<'a, 'input>>,
    stylings: FxHashMap<NodeId, Styling<'a>>,
}

impl<'a> Drawing<'a, '_> {
    /// The ids that `node` refers to, each with whether it is copied as a `<use>` copies.
    fn references(&self, node: Node<'a, '_>) -> impl Iterator<Item = (&'a str, bool)> {
        let is_use = node.tag_name().name() == "use";
        let links = node.attributes().filter(|attribute| attribute.name() == "href");
        let styled =
            self.stylings.get(&node.id()).into_iter().flat_map(|styling| styling.links.iter().copied());
        let values = node.attributes().map(|attribute| attribute.value()).chain(styled);
        let links = links.map(move |link| (link.value().trim().trim_start_matches('#'), is_use));
        values.flat_map(urls).map(|id| (id, false)).chain(links)
    }

    /// The size that `node` would have with its references in place, which a small file can make vast.
    fn expanded(&self, node: Node<'a, '_>, known: &mut FxHashMap<NodeId, Size>, depth: u64) -> Result<Size> {
        if let Some(&size) = known.get(&node.id()) {
            return Ok(size);
        }
        NESTING.check(depth)?;
        // usvg passes over a reference that leads back to itself.
        known.insert(node.id(), Size::default());
        let elements = node.descendants().filter(Node::is_element).count() as u64;
        let mut size = Size { bytes: node.range().len() as u64, steps: 0, elements };
        for styling in node.descendants().filter_map(|node| self.stylings.get(&node.id())) {
            (size.bytes, size.steps) = (size.bytes + styling.bytes, size.steps + styling.steps);
        }
        for (id, is_copied) in node.descendants().flat_map(|node| self.references(node)) {
            // A gradient is shared, however many shapes have it.
            if let Some(&target) =
                self.targets.get(id).filter(|it| !it.tag_name().name().ends_with("Gradient"))
            {
                let more = self.expanded(target, known, depth + 1)?;
                if is_copied {
                    SVG_BYTES.spend(&mut size.bytes, more.bytes)?;
                    STYLE_STEPS.spend(&mut size.steps, more.steps)?;
                }
                SVG_ELEMENTS.spend(&mut size.elements, more.elements)?;
            }
        }
        known.insert(node.id(), size);
        Ok(size)
    }
}
