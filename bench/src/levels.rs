//! Generated levels. In one run, the same arguments give the same level.

use std::f64::consts::TAU;

use std::fmt::Write;
use std::path::Path;

use glam::{DVec2, IVec2, dvec2};
use vitakiln_bake::geometry::{CURVE_TOLERANCE, Shapes, ellipse};
use vitakiln_bake::scene::{Cell, Flip, TileGrid, TilePatch};

/// The side of a tile, in units.
pub const TILE: f64 = 16.0;

/// A rectangle's corners, from the origin to `size`.
pub fn rectangle(size: DVec2) -> Vec<DVec2> {
    vec![DVec2::ZERO, dvec2(size.x, 0.0), size, dvec2(0.0, size.y)]
}

/// A cave of `side` by `side` cells, grown by a cellular automaton from noise of which the share `rock` is
/// solid. Its one patch holds tile 0 where there is rock.
///
/// At 0.48 the rock is many islands. At 0.55 it is nearly all one polygon, full of holes.
pub fn cave(side: usize, rock: f64) -> TileGrid {
    let mut random = crate::random(0);
    let mut solid: Vec<u8> = (0..side * side).map(|_| u8::from(random.f64() < rock)).collect();
    for _ in 0..2 {
        let before = solid.clone();
        let three = |middle: usize| before[middle - 1] + before[middle] + before[middle + 1];
        for (row, cells) in solid.chunks_mut(side).enumerate().take(side - 1).skip(1) {
            for (cell, index) in cells[1..side - 1].iter_mut().zip(row * side + 1..) {
                *cell = u8::from(three(index - side) + three(index) + three(index + side) >= 5);
            }
        }
    }
    let cells =
        solid.iter().map(|&solid| if solid == 1 { Cell::new(0, Flip::default()) } else { Cell::EMPTY });
    let patch = TilePatch { corner: IVec2::ZERO, columns: side, cells: cells.collect() };
    TileGrid { cell: DVec2::splat(TILE), reversed: [false; 2], patches: vec![patch] }
}

/// A square for each tile of `grid`, row after row.
pub fn tile_polygons(grid: &TileGrid) -> Vec<Vec<DVec2>> {
    let mut polygons = Vec::new();
    for patch in &grid.patches {
        for index in (0..patch.cells.len()).filter(|&index| patch.cells[index] != Cell::EMPTY) {
            let place = dvec2((index % patch.columns) as f64, (index / patch.columns) as f64);
            let corner = (patch.corner.as_dvec2() + place) * grid.cell;
            polygons.push(rectangle(grid.cell).iter().map(|&point| corner + point).collect());
        }
    }
    polygons
}

/// `count` shapes in scattered clumps of 5 to 40: half are blocks and a fifth are slopes, both on the tile
/// grid, and the rest are circles and rotated boxes, placed freely. All wind the same way.
pub fn mixed(count: usize) -> Vec<Vec<DVec2>> {
    let mut random = crate::random(0);
    let tiles_across = (count as f64).sqrt() * 6.0;
    let mut polygons = Vec::new();
    while polygons.len() < count {
        let centre = (dvec2(random.f64(), random.f64()) - 0.5) * tiles_across;
        for _ in 0..random.usize(5..=40).min(count - polygons.len()) {
            let place = centre + dvec2(random.f64(), random.f64()) * 7.0;
            let size = dvec2(random.u8(1..=3).into(), random.u8(1..=2).into()) * TILE;
            let (mut points, mut corner) = (rectangle(size), place.floor() * TILE);
            match random.u8(0..20) {
                0..10 => {}
                10..14 => _ = points.remove(random.usize(0..4)),
                14..17 => (points, corner) = (ellipse(DVec2::splat(size.y), CURVE_TOLERANCE), place * TILE),
                _ => {
                    let rotation = DVec2::from_angle(random.f64() * TAU);
                    (points, corner) =
                        (points.iter().map(|&point| rotation.rotate(point)).collect(), place * TILE);
                }
            }
            polygons.push(points.iter().map(|&point| corner + point).collect());
        }
    }
    polygons
}

/// `polygons`, ready for their union.
pub fn polygon_shapes(polygons: &[Vec<DVec2>]) -> Shapes {
    let mut shapes = Shapes::default();
    for polygon in polygons {
        shapes.add_polygon(polygon, 0).expect("generated levels are in range");
    }
    shapes
}

/// The whole cell of each tile of `grid`, ready for their union.
pub fn grid_shapes(grid: &TileGrid) -> Shapes {
    let mut shapes = Shapes::default();
    let whole_cell = |_| Ok(polygon_shapes(&[rectangle(grid.cell)]));
    shapes.add_grid(grid, DVec2::ZERO, whole_cell).expect("generated levels are in range");
    shapes
}

/// A Tiled map of a cave, in the sample level's bricks.
pub fn cave_map(side: usize, sample: &Path) -> String {
    let tileset = sample.join("tiles.tsx");
    let size = format!(r#"width="{side}" height="{side}""#);
    let mut xml =
        format!(r#"<map version="1.10" orientation="orthogonal" {size} tilewidth="16" tileheight="16">"#);
    write!(
        xml,
        r#"<tileset firstgid="1" source="{}"/><layer {size}><data encoding="csv">"#,
        tileset.display()
    )
    .unwrap();
    let cells = &cave(side, 0.48).patches[0].cells;
    xml +=
        &cells.iter().map(|&cell| if cell == Cell::EMPTY { "0" } else { "1" }).collect::<Vec<_>>().join(",");
    xml + "</data></layer></map>"
}
