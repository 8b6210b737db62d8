//! SVG drawings, through usvg. Groups become layers, and shapes become objects.

mod guards;
mod paths;
mod source;
mod styles;

use glam::{DAffine2, DVec2, Vec2};
use paths::Clip;
use rustc_hash::{FxHashMap, FxHashSet};
use source::Source;
use vitakiln::Rect;

use super::copies::Copies;
use super::limits::{LAYERS, NESTING};
use crate::geometry::FillRule;
use crate::scene::{Content, Group, Layer, Object, Scene, Shape};
use crate::{Error, Result};

/// The arrowheads on a line are no part of it.
const NO_MARKERS: &str =
    "* { marker-start: none !important; marker-mid: none !important; marker-end: none !important }";

/// The layer of the shapes that are in no group.
const ROOT_LAYER: &str = "svg";

/// Reads the drawing that `text` holds.
pub fn read(text: &str) -> Result<Scene> {
    let source = Source::new(text)?;
    let document = source::parse(&source.text)?;
    guards::check_expansion(document.root_element())?;
    let tree = convert(&document, NO_MARKERS)?;
    let corner = source.view_box.map_or(DVec2::ZERO, |view_box| DVec2::new(view_box.x, view_box.y));
    let size = Vec2::new(tree.size().width(), tree.size().height());
    let page = Rect { min: corner.as_vec2(), max: corner.as_vec2() + size };

    let mut walker = Walker::new(&source.notes, page);
    let transform = DAffine2::from_translation(corner);
    walker.add_group(tree.root(), transform, true)?;
    // usvg drops what is hidden, but a layer of collision shapes often is.
    if source.may_hide() {
        let tree = convert(&document, &format!("{NO_MARKERS} * {{ display: inline !important }}"))?;
        walker.shown = Some(std::mem::take(&mut walker.met));
        walker.add_group(tree.root(), transform, true)?;
    }
    Ok(Scene { page, layers: walker.layers, warnings: source.warnings, is_drawing: true, ..Scene::default() })
}

fn convert(document: &usvg::roxmltree::Document, style: &str) -> Result<usvg::Tree> {
    let options = usvg::Options {
        style_sheet: Some(style.into()),
        max_depth: NESTING.most as u32,
        ..Default::default()
    };
    // Images are passed over, so no other file is opened.
    let image_href = usvg::ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    let resolvers = usvg::Resolvers { image_href };
    usvg::Tree::from_xmltree(document, &options, &resolvers).map_err(|error| match error {
        usvg::Error::ParsingFailed(usvg::roxmltree::Error::NodesLimitReached) => Error::new(format!(
            "with each <use> in place, it is over the limit of a million elements or of {} levels of nesting",
            NESTING.most
        )),
        error => Error::new(error),
    })
}

struct Walker<'s> {
    notes: &'s FxHashMap<String, Group>,
    page: Rect,
    layers: Vec<Layer>,
    /// The groups and clip paths round the shape in hand, outermost first.
    groups: Vec<&'s Group>,
    clips: Vec<Clip>,
    /// Whether the last layer is the one for `groups`.
    has_layer: bool,
    /// The ids of the elements that have been passed.
    met: FxHashSet<&'s str>,
    /// On the walk for hidden shapes, the ids of those that are not.
    shown: Option<FxHashSet<&'s str>>,
    /// Whether a group round the shape in hand is hidden.
    is_hidden: bool,
    total_corners: u64,
    copies: Copies,
}

impl<'s> Walker<'s> {
    fn new(notes: &'s FxHashMap<String, Group>, page: Rect) -> Self {
        let (layers, groups, clips, met) = Default::default();
        Self {
            notes,
            page,
            layers,
            groups,
            clips,
            has_layer: false,
            met,
            shown: None,
            is_hidden: false,
            total_corners: 0,
            copies: Copies::default(),
        }
    }

    /// What is known of the element with `id`, and whether it is hidden.
    fn meet(&mut self, id: &str) -> (Option<&'s Group>, bool) {
        let Some((id, note)) = self.notes.get_key_value(id) else { return (None, self.is_hidden) };
        self.met.insert(id);
        (Some(note), self.is_hidden || self.shown.as_ref().is_some_and(|shown| !shown.contains(id.as_str())))
    }

    fn add_group(&mut self, group: &usvg::Group, outer: DAffine2, is_opaque: bool) -> Result<()> {
        let transform = outer * paths::affine(group.transform());
        let is_opaque = is_opaque && group.opacity().get() > 0.0;
        let (groups, clips, was_hidden) = (self.groups.len(), self.clips.len(), self.is_hidden);
        let (note, is_hidden) = self.meet(group.id());
        self.is_hidden = is_hidden;
        if let Some(note) =
            note.filter(|note| !(note.name.is_empty() && note.class.is_empty() && note.properties.is_empty()))
        {
            self.groups.push(note);
            self.has_layer = false;
        }
        for clip in std::iter::successors(group.clip_path(), |clip| clip.clip_path()) {
            self.clips.extend(Clip::new(clip, transform, self.page, &mut self.total_corners)?);
        }
        for node in group.children() {
            match node {
                usvg::Node::Group(inner) => self.add_group(inner, transform, is_opaque)?,
                usvg::Node::Path(path) => self.add_path(path, transform, is_opaque)?,
                _ => {}
            }
        }
        self.has_layer &= self.groups.len() == groups;
        self.groups.truncate(groups);
        self.clips.truncate(clips);
        self.is_hidden = was_hidden;
        Ok(())
    }

    fn add_path(&mut self, path: &usvg::Path, transform: DAffine2, is_opaque: bool) -> Result<()> {
        let (note, is_hidden) = self.meet(path.id());
        if is_hidden != self.shown.is_some() {
            return Ok(());
        }
        let Group { name, class, properties } = note.cloned().unwrap_or_default();
        let place =
            |error: Error| if name.is_empty() { error } else { error.within(format!("shape {name:?}")) };
        let fill = path.fill().filter(|fill| fill.opacity().get() > 0.0);
        let is_stroked = path.stroke().is_some_and(|stroke| stroke.opacity().get() > 0.0);
        let mut lines = paths::flatten(path, transform, &mut self.total_corners).map_err(place)?;
        let is_flat = lines.iter().all(|line| line.first() != line.last() && paths::is_straight(line));
        let rule = (!is_stroked || fill.is_some() && !is_flat)
            .then(|| path.fill().map_or(FillRule::NonZero, paths::rule));
        for clip in &self.clips {
            lines = clip.apply(&lines, rule, &mut self.total_corners).map_err(place)?;
        }

        let corners = || lines.iter().flatten().copied();
        let (Some(min), Some(max)) = (corners().reduce(DVec2::min), corners().reduce(DVec2::max)) else {
            return Ok(());
        };
        let shape = match rule {
            Some(rule) => Shape::Polygon(lines, rule),
            None => Shape::Lines(lines),
        };
        let visible = !is_hidden && is_opaque && path.is_visible() && (is_stroked || fill.is_some());
        let object = Object::new((min + max) / 2.0, shape);
        self.add(Object { name, class, properties, visible, transform: DAffine2::IDENTITY, ..object })
    }

    fn add(&mut self, object: Object) -> Result<()> {
        if !std::mem::replace(&mut self.has_layer, true) {
            self.copies.of_groups(self.groups.iter().copied())?;
            let mut groups: Vec<_> = self.groups.iter().copied().cloned().collect();
            let Group { name, class, properties } = groups.pop().unwrap_or_default();
            let name = if name.is_empty() { ROOT_LAYER.into() } else { name };
            self.layers.push(Layer {
                groups,
                class,
                properties,
                ..Layer::new(name, Content::Objects(Vec::new()))
            });
            LAYERS.check(self.layers.len() as u64)?;
        }
        if let Some(Layer { content: Content::Objects(objects), .. }) = self.layers.last_mut() {
            objects.push(object);
        }
        Ok(())
    }
}
