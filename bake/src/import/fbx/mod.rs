//! FBX, and OBJ with its MTL files, both through ufbx.

mod faces;
mod material;
mod mesh;
mod obj;

use std::path::Path;

use glam::{DAffine3, DVec3};
use material::Materials;
pub use obj::read as read_obj;
use rustc_hash::FxHashMap;
use ufbx::{ErrorType, IndexErrorHandling, LoadOpts, PropFlags, PropType};
use vitakiln::Colour;

use super::files;
use super::limits::{NODES, TOTAL_BYTES};
use crate::model::srgb::to_srgb;
use crate::scene::{Properties, Value};
use crate::space::{Instance, Node, Scene};
use crate::{Error, Result};

/// The deepest that nodes may nest.
const DEPTH: u32 = 1024;

pub fn read(file: &Path) -> Result<Scene> {
    let options = LoadOpts {
        file_format: ufbx::FileFormat::Fbx,
        target_axes: ufbx::CoordinateAxes::right_handed_y_up(),
        target_unit_meters: 1.0,
        use_blender_pbr_material: true,
        ..options()
    };
    let bytes = files::read_bytes(file)?;
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    let source = ufbx::load_memory(bytes, options).map_err(|error| explain("FBX", &error))?;
    let unit = Some(source.settings.unit_meters).filter(|unit| unit.is_normal());
    Ok(Scene { unit, ..convert(&source, &[file])? })
}

/// What both formats are loaded with. ufbx opens no file itself.
fn options<'a>() -> LoadOpts<'a> {
    let allocator =
        || ufbx::AllocatorOpts { memory_limit: 2 * TOTAL_BYTES.most as usize, ..Default::default() };
    LoadOpts {
        temp_allocator: allocator(),
        result_allocator: allocator(),
        ignore_animation: true,
        skip_skin_vertices: true,
        node_depth_limit: DEPTH,
        // A bad index is reported later, when its node is known.
        index_error_handling: IndexErrorHandling::NoIndex,
        ..LoadOpts::default()
    }
}

fn explain(format: &str, error: &ufbx::Error) -> Error {
    Error::new(match error.type_ {
        ErrorType::EmptyFile => "it is empty".into(),
        ErrorType::NodeDepthLimit => format!("its nodes nest more than {DEPTH} deep"),
        ErrorType::MemoryLimit => {
            format!("reading it takes over the limit of {} bytes", 2 * TOTAL_BYTES.most)
        }
        // ufbx refuses an FBX file with such a face before it knows the nodes.
        ErrorType::Unknown => {
            format!("it is not a whole {format} file, or a face uses a vertex that is not in the file")
        }
        ErrorType::TruncatedFile => format!("it is not a whole {format} file"),
        _ => format!("it is not a whole {format} file: {}", error.description.to_lowercase()),
    })
}

/// `homes` are the files that the paths of textures may be relative to.
fn convert(source: &ufbx::Scene, homes: &[&Path]) -> Result<Scene> {
    let mut scene = Scene::default();
    let materials = Materials::read(source, homes, &mut scene);
    // By an element, and the materials that a node gives it.
    let mut meshes = FxHashMap::default();
    let mut stack: Vec<_> = source.root_node.children.iter().rev().map(|node| (&**node, None)).collect();
    while let Some((from, parent)) = stack.pop() {
        NODES.check(scene.nodes.len() as u64 + 1)?;
        let mut node = Node {
            name: from.element.name.to_string(),
            id: scene.nodes.len(),
            properties: properties(&from.element),
            parent,
            to_level: affine(&from.node_to_world),
            is_hidden: !from.visible,
            instances: Vec::new(),
        };
        for element in &from.all_attribs {
            let slots: Vec<_> = from.materials.iter().map(|it| it.element.typed_id as usize).collect();
            let key = (element.element_id, slots);
            if !meshes.contains_key(&key) {
                let mesh =
                    mesh::read(element, &key.1, &materials).map_err(|error| error.within(node.label()))?;
                meshes.insert(key.clone(), mesh.is_some().then_some(scene.meshes.len()));
                scene.meshes.extend(mesh);
            }
            let to_level = affine(&from.geometry_to_world);
            node.instances.extend(meshes[&key].map(|mesh| Instance { mesh, to_level }));
        }
        stack.extend(from.children.iter().rev().map(|child| (&**child, Some(scene.nodes.len()))));
        scene.nodes.push(node);
    }
    Ok(scene)
}

fn affine(it: &ufbx::Matrix) -> DAffine3 {
    DAffine3::from_cols_array(&[
        it.m00, it.m10, it.m20, it.m01, it.m11, it.m21, it.m02, it.m12, it.m22, it.m03, it.m13, it.m23,
    ])
}

/// The properties that its author gave `element`.
fn properties(element: &ufbx::Element) -> Properties {
    let mut all = Properties::new();
    for prop in element.props.props.iter().filter(|prop| prop.flags.has_any(PropFlags::USER_DEFINED)) {
        let (name, ufbx::Vec4 { x, y, z, w }) = (prop.name.to_string(), prop.value_vec4);
        let value = match prop.type_ {
            // The exporters' own notes.
            _ if ["currentUVSet", "MaxHandle", "lockInfluenceWeights"].contains(&&*name) => continue,
            // 3ds Max keeps all of a node's in one, a line each.
            _ if name == "UDP3DSMAX" => {
                let text = prop.value_str.replace("&cr;", "\n").replace("&lf;", "\n");
                let pairs = text.lines().filter_map(|line| line.split_once('='));
                all.extend(pairs.map(|(name, value)| (name.trim().into(), parse(value.trim()))));
                continue;
            }
            PropType::Boolean => Value::Bool(prop.value_int != 0),
            PropType::Integer => Value::Int(prop.value_int),
            PropType::Number | PropType::Distance => Value::Float(x as f32),
            PropType::String => Value::Text(prop.value_str.to_string()),
            PropType::Color | PropType::ColorWithAlpha => {
                let alpha = if prop.type_ == PropType::Color { 1.0 } else { w };
                Value::Colour(Colour::from_straight(to_srgb(DVec3::new(x, y, z).extend(alpha).as_vec4())))
            }
            PropType::Vector | PropType::Translation | PropType::Rotation | PropType::Scaling => {
                all.extend(
                    (0..).zip([x, y, z]).map(|(n, it)| (format!("{name}.{n}"), Value::Float(it as f32))),
                );
                continue;
            }
            _ => continue,
        };
        all.insert(name, value);
    }
    all
}

fn parse(text: &str) -> Value {
    let number = || text.parse().map(Value::Int).ok().or_else(|| text.parse().map(Value::Float).ok());
    let truth = text.to_ascii_lowercase().parse().map(Value::Bool).ok();
    truth.or_else(number).unwrap_or_else(|| Value::Text(text.into()))
}
