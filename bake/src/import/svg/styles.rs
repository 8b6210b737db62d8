//! What a drawing's style sheets will cost usvg. It is found by matching them as usvg does, and counting.

use std::cell::Cell;

use rustc_hash::FxHashMap;
use simplecss::{AttributeOperator, Element, PseudoClass, StyleSheet};
use usvg::roxmltree::{Node, NodeId};

use crate::Result;
use crate::import::limits::{SELECTOR_MOVES, STYLE_DECLARATIONS, STYLE_STEPS, SVG_BYTES};

/// The steps that it takes to give an element a declaration.
const DECLARING: u64 = 16;
/// How many bytes of a sheet count as a step, each time that they are passed over.
const BYTES_A_STEP: u64 = 128;

/// What the style sheets do for one element.
#[derive(Default)]
pub struct Styling<'a> {
    pub steps: u64,
    /// Of the values that it is given.
    pub bytes: u64,
    /// Those values that refer to another element.
    pub links: Vec<&'a str>,
}

/// The text of each style sheet.
pub fn texts(root: Node) -> Vec<String> {
    let styles = root.descendants().filter(|node| node.has_tag_name("style"));
    styles
        .map(|style| style.children().filter(Node::is_text).filter_map(|node| node.text()).collect())
        .collect()
}

/// Each element's styling, unless that is too much for them all. It is empty if there are no rules.
pub fn apply<'a>(root: Node, texts: &'a [String]) -> Result<FxHashMap<NodeId, Styling<'a>>> {
    let (mut sheet, mut declarations, mut steps, mut bytes) = (StyleSheet::new(), 0, 0, 0);
    for text in texts {
        // The parser finds its line and column afresh wherever a value ends.
        let ends = text.matches([':', '#', ',', '{']).count() as u64;
        STYLE_STEPS.spend(&mut steps, ends * text.len() as u64 / BYTES_A_STEP)?;
        // Each selector of a list gets its own copy of the declarations.
        for (selectors, block) in text.split('{').zip(text.split('{').skip(1)) {
            let count = |text: &str, mark: char| text.matches(mark).count() as u64;
            let selectors = count(selectors, ',') + 1;
            STYLE_DECLARATIONS.spend(&mut declarations, selectors * count(block, ':'))?;
        }
        sheet.parse_more(text);
        // Each sheet has all the rules sorted again.
        STYLE_STEPS.spend(&mut steps, DECLARING * sheet.rules.len() as u64)?;
    }
    let elements = root.descendants().filter(|node| node.is_element() && !sheet.rules.is_empty());
    STYLE_STEPS.check((elements.clone().count() * sheet.rules.len()) as u64)?;
    let style = |node: Node| {
        let (mut styling, counts) = (Styling::default(), Counts::default());
        for rule in &sheet.rules {
            counts.moves.set(0);
            if rule.selector.matches(&Counted { node, counts: &counts }) {
                let values = rule.declarations.iter().map(|declaration| declaration.value);
                styling.steps += DECLARING * rule.declarations.len() as u64;
                styling.bytes += values.clone().map(str::len).sum::<usize>() as u64;
                styling.links.extend(values.filter(|value| value.contains("url(")));
            }
            if counts.moves.get() > SELECTOR_MOVES.most {
                return Err(SELECTOR_MOVES.exceeded());
            }
            styling.steps += 1 + counts.moves.get();
            if steps + styling.steps + counts.tests.get() > STYLE_STEPS.most {
                return Err(STYLE_STEPS.exceeded());
            }
        }
        styling.steps += counts.tests.get();
        steps += styling.steps;
        SVG_BYTES.spend(&mut bytes, styling.bytes + size_of_val(&*styling.links) as u64)?;
        Ok((node.id(), styling))
    };
    elements.map(style).collect()
}

#[derive(Default)]
struct Counts {
    /// To a parent or a sibling, for the selector in hand.
    moves: Cell<u64>,
    /// Of attributes, for all selectors.
    tests: Cell<u64>,
}

/// An element that counts what it is asked. Past a limit it has no relatives, so that the matching soon ends.
struct Counted<'a, 'input> {
    node: Node<'a, 'input>,
    counts: &'a Counts,
}

impl<'a, 'input> Counted<'a, 'input> {
    /// The first element among `relatives`, which start with this one.
    fn move_to(&self, relatives: impl Iterator<Item = Node<'a, 'input>>) -> Option<Self> {
        let Counts { moves, tests } = self.counts;
        moves.update(|moves| moves + 1);
        let may_go_on = |_: &Node| {
            tests.update(|tests| tests + 1);
            moves.get() <= SELECTOR_MOVES.most && tests.get() <= STYLE_STEPS.most
        };
        let node = relatives.skip(1).take_while(may_go_on).find(Node::is_element)?;
        Some(Self { node, counts: self.counts })
    }
}

impl Element for Counted<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.move_to(self.node.ancestors())
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.move_to(self.node.prev_siblings())
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.node.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator<'_>) -> bool {
        let (value, tests) = (self.node.attribute(name), &self.counts.tests);
        tests.update(|tests| {
            tests + 1 + (self.node.attributes().len() + value.map_or(0, str::len)) as u64 / 32
        });
        tests.get() <= STYLE_STEPS.most && value.is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass<'_>) -> bool {
        class == PseudoClass::FirstChild && self.prev_sibling_element().is_none()
    }
}
