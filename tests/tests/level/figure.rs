//! The map's triangles are stored exactly, compactly, and in chunks that cull and do not crack.

use glam::{DVec2, IVec2};
use vitakiln::draw::{Draw, VertexFormat};
use vitakiln::{Camera, Colour, DrawList, LevelRecord, SCREEN_WIDTH, Vec2};
use vitakiln_bake::export;
use vitakiln_bake::geometry::{GRID, Shapes, Triangles};
use vitakiln_bake::write::{BlobBytes, Writer};
use vitakiln_tests::frame;
use zerocopy::FromZeros;

/// A square of `side` by `side` cells of two triangles, with every corner moved by up to `jitter` steps.
fn sheet(side: i32, cell: i32, jitter: i32, corner: IVec2) -> Triangles {
    let mut random = fastrand::Rng::with_seed(8);
    let places = (0..=side).flat_map(|y| (0..=side).map(move |x| IVec2::new(x, y)));
    let points = places
        .map(|place| corner + place * cell + IVec2::new(random.i32(0..=jitter), random.i32(0..=jitter)));
    let row = side as u32 + 1;
    let firsts = (0..side as u32).flat_map(|y| (0..side as u32).map(move |x| y * row + x));
    let corners = firsts.flat_map(|at| [[at, at + 1, at + row + 1], [at, at + row + 1, at + row]]);
    Triangles { points: points.collect(), corners: corners.collect() }
}

fn stored(triangles: &Triangles) -> BlobBytes {
    let mut writer = Writer::default();
    let map = writer.figure(triangles, None);
    writer.push(&[LevelRecord { map, ..LevelRecord::new_zeroed() }]);
    writer.finish().unwrap()
}

fn formats(blob: &BlobBytes) -> Vec<VertexFormat> {
    blob.open().unwrap().level.map().chunks().map(|chunk| chunk.mesh.format).collect()
}

#[test]
fn every_triangle_comes_back_exactly() {
    let far = IVec2::splat(500_000 * GRID);
    for triangles in
        [sheet(3, 512, 0, -far), sheet(4, 4_000_000, 99, -far), sheet(190, 900, 99, far - 200_000)]
    {
        let sorted = |triangles: &Triangles| {
            let mut all: Vec<_> =
                triangles.iter().map(|corners| corners.map(IVec2::into)).collect::<Vec<[[i32; 2]; 3]>>();
            all.sort_unstable();
            all
        };
        let bytes = stored(&triangles);
        let blob = bytes.open().unwrap();
        assert!(sorted(&export::triangles(blob.level.map(), blob.gpu)) == sorted(&triangles));
    }
}

#[test]
fn a_level_is_split_or_given_wide_vertices_only_if_it_needs_them() {
    assert_eq!(formats(&stored(&sheet(40, 4096 * GRID, 0, IVec2::ZERO))), [VertexFormat::Short]);
    assert_eq!(formats(&stored(&sheet(2, 4096 * GRID, 9, IVec2::ZERO))), [VertexFormat::Float]);
    assert_eq!(formats(&stored(&sheet(40, 64 * GRID, 9, IVec2::ZERO))), [VertexFormat::Short; 4]);
}

#[test]
fn only_the_chunks_in_view_are_drawn() {
    let bytes = stored(&sheet(362, 64 * GRID, 9, IVec2::ZERO));
    let map = bytes.open().unwrap().level.map();
    let mut list = DrawList::new(&mut []);
    map.draw(&mut list, &Camera { centre: Vec2::splat(11_584.0), zoom: 1.0 }, Colour::WHITE).unwrap();
    assert!(map.chunks().count() >= 64);
    assert!((1..=6).contains(&list.draws().len()), "{} draws", list.draws().len());
    assert!(list.draws().iter().all(|draw| matches!(draw, Draw::Mesh { .. })));
}

#[test]
fn chunks_meet_with_no_gap_and_no_overlap_far_from_the_origin() {
    let corner = IVec2::splat(400_000 * GRID);
    let bytes = stored(&sheet(200, 20 * GRID, 200, corner));
    let blob = bytes.open().unwrap();
    let mut random = fastrand::Rng::with_seed(9);
    for zoom in [0.271, 0.9, 3.37, 41.0] {
        let camera = Camera { centre: Vec2::splat(402_000.0) + random.f32() * 9.0, zoom };
        let pixels = frame(blob.gpu, |list| blob.level.map().draw(list, &camera, Colour([1, 0, 0, 0])));
        assert!(pixels.iter().all(|pixel| pixel.0[0] == 1), "zoom {zoom}");
    }
}

#[test]
fn a_figure_is_drawn_where_the_camera_says() {
    let mut shapes = Shapes::default();
    shapes
        .add_polygon(&[(100.0, 50.0), (130.0, 50.0), (130.0, 60.0), (100.0, 60.0)].map(DVec2::from), 0)
        .unwrap();
    let bytes = stored(&shapes.union().unwrap().triangulate());
    let blob = bytes.open().unwrap();
    let camera = Camera { centre: Vec2::new(101.0, 53.0), zoom: 2.0 };
    let pixels = frame(blob.gpu, |list| blob.level.map().draw(list, &camera, Colour::WHITE));
    for (index, &pixel) in pixels.iter().enumerate() {
        let is_inside =
            (478..538).contains(&(index % SCREEN_WIDTH)) && (266..286).contains(&(index / SCREEN_WIDTH));
        assert_eq!(pixel == Colour::WHITE, is_inside, "pixel {index}");
    }
}
