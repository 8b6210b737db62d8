//! Small levels made of faces, and a walker to put in them.

use glam::{Vec3, vec3};
use vitakiln::LevelRecord;
use vitakiln::terrain::TerrainId;
use vitakiln::walker::{FollowDef, Intent, WalkerDef};
use vitakiln_bake::gravity::{self, Field, Source};
use vitakiln_bake::terrain::{Material, Soup, Terrains};
use vitakiln_bake::write::{BlobBytes, Writer};
use zerocopy::FromZeros;

pub const HERO: WalkerDef = WalkerDef::new(1.8);
pub const VIEW: FollowDef = FollowDef::new(1.8);
/// The prop of every level here: a slab 6 wide and 0.2 thick, whose top is at its origin.
pub const SLAB: TerrainId = TerrainId(1);

pub type Faces = Vec<[Vec3; 3]>;

/// A surface of `columns` by `rows` quads.
pub fn sheet(columns: usize, rows: usize, point: impl Fn(usize, usize) -> Vec3) -> Faces {
    let quad = |(column, row)| {
        let [a, b, c, d] = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(x, y)| point(column + x, row + y));
        [[a, b, c], [a, c, d]]
    };
    (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row))).flat_map(quad).collect()
}

/// An outline of x and y, drawn out 20 each way along z.
pub fn profile(outline: &[(f32, f32)]) -> Faces {
    let point =
        |index: usize, side: usize| vec3(outline[index].0, outline[index].1, 20.0 - 40.0 * side as f32);
    sheet(outline.len() - 1, 1, point)
}

pub fn floor() -> Faces {
    profile(&[(-60.0, 0.0), (60.0, 0.0)])
}

pub fn block(min: Vec3, max: Vec3) -> Faces {
    let face = |side: usize| {
        sheet(1, 1, move |along, across| {
            let mut corner = [side / 3, along, across].map(|high| high == 1);
            corner.rotate_right(side % 3);
            Vec3::select(corner.into(), max, min)
        })
    };
    (0..6).flat_map(face).collect()
}

pub fn bake(faces: &Faces, sources: Vec<Source>) -> BlobBytes {
    let soup = |faces: &Faces| Soup {
        positions: faces.concat(),
        triangles: (0..faces.len() as u32).map(|face| [0, 1, 2].map(|corner| 3 * face + corner)).collect(),
        materials: vec![0; faces.len()],
    };
    let (mut writer, materials) = (Writer::default(), [Material::named("stone")]);
    writer.push(&[LevelRecord::new_zeroed()]);
    let terrains = Terrains::new(&materials);
    terrains.add(&mut writer, &soup(faces)).unwrap();
    terrains.add(&mut writer, &soup(&block(vec3(-3.0, -0.2, -3.0), vec3(3.0, 0.0, 3.0)))).unwrap();
    terrains.finish(&mut writer);
    gravity::bake(&mut writer, &Field { sources, ..Field::default() }).unwrap();
    writer.finish().unwrap()
}

pub fn going(travel: Vec3) -> Intent {
    Intent { travel, jump: false }
}
