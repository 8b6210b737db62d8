//! OBJ and MTL.

use glam::{Vec2, Vec4};

use super::*;

const CORNERS: &str = "v -1 0 -1\nv -1 0 1\nv 1 0 1\nv 1 0 -1\n";

#[test]
fn a_concave_polygon_is_not_filled_in() {
    // A U whose first corner does not see the others.
    let text = b"v 0 0 0\nv 0 0 3\nv 3 0 3\nv 3 0 0\nv 2 0 0\nv 2 0 2\nv 1 0 2\nv 1 0 0\nf 1 2 3 4 5 6 7 8\n";
    let baked = bake(&[("u.obj", text)]).unwrap();
    assert_eq!([0.5, 1.5, 2.5].map(|x| height(&level(&baked), x, 1.2)), [Some(0.0), None, Some(0.0)]);
    assert_near(facing(level(&baked).terrains().map().triangles().map(|it| it.corners)), [0.0, 7.0, 0.0]);
}

#[test]
fn a_polygon_of_many_corners_keeps_its_area_and_its_front() {
    // A comb of 20 teeth, each 1 x 3, on a back of 40 x 1.
    let teeth = (0..20).flat_map(|tooth| [(0, 1), (0, 4), (1, 4), (1, 1)].map(|(x, y)| (2 * tooth + x, y)));
    let comb: Vec<_> = teeth.chain([(40, 1), (40, 0), (0, 0)]).collect();
    // A slit leads to a hole of 1 x 1/2, so this one touches itself.
    let hole = [(0.0, 0.0), (1.0, 0.25), (2.0, 0.25), (2.0, 0.75), (1.0, 0.75), (1.0, 0.25), (0.0, 0.0)];
    let plain: Vec<_> = comb.iter().map(|&(x, y)| (x as f32, y as f32)).collect();
    let holed = [&plain, &hole[1..]].concat();
    for (ring, area) in [(plain, 100.0), (holed, 99.5)] {
        for (axis, side) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
            let [front, across, along] = [0, 1, 2].map(|turn| Vec3::AXES[(axis + turn) % 3]);
            let points = ring.iter().map(|&(x, y)| along * x + across * side * y);
            let mut text: String = points.map(|it| format!("v {} {} {}\n", it.x, it.y, it.z)).collect();
            text += &(1..=ring.len()).fold("f".to_owned(), |face, index| format!("{face} {index}"));
            let scene = read(&[("a.obj", text.as_bytes())]).unwrap();
            let primitive = &scene.meshes[0].primitives[0];
            let corners =
                primitive.triangles.iter().map(|it| it.map(|index| primitive.positions[index as usize]));
            let areas = corners.map(|[a, b, c]| (b - a).cross(c - a).dot(front * side) / 2.0);
            assert_eq!([areas.clone().sum::<f32>(), areas.map(f32::abs).sum()], [area; 2], "{front} {side}");
        }
    }
}

#[test]
fn a_file_reads_the_same_however_it_is_saved() {
    let clean = format!("o Floor\n{CORNERS}f 1 2 3 4\n");
    let utf16: Vec<_> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', " \n\n  ").replace("v ", "v\t"),
        clean.trim_end().into(),
        clean.replace("f 1 2 3 4", "f -4 -3 \\\n-2 -1 # a square"),
        clean.replace("f 1 2 3 4", "f 1/1/1 2/2/1 3/3/1 4/4/1"),
        clean.replace("o Floor", "g Floor"),
        clean.replace("v 1 0 1", "v +1.0e0 0. 10E-1"),
    ];
    let latin1 = [b"# caf\xe9\n", clean.as_bytes()].concat();
    let expected = bake(&[("a.obj", clean.as_bytes())]).unwrap().bytes;
    for bytes in texts.iter().map(String::as_bytes).chain([&*utf16, &*latin1]) {
        assert_eq!(bake(&[("a.OBJ", bytes)]).unwrap().bytes, expected, "{}", bytes.escape_ascii());
    }
}

#[test]
fn materials_come_from_each_library_with_textures_beside_it() {
    let text = format!(
        "mtllib art\\a.mtl b.mtl\n{CORNERS}vt 0.25 0.125\nusemtl old brick\nf 1/1 2/1 3/1\nusemtl glass\nf 1 3 4\n"
    );
    let files: Files<'_> = &[
        ("level.obj", text.as_bytes()),
        ("art/a.mtl", b"newmtl old brick\r\nKd 0 0 0\r\nmap_Kd -s 2 4 1 -o 0.25 0 0 maps\\old brick.png\r\n"),
        ("b.mtl", b"newmtl glass\nKd 0.25 0.5 1\nd 0.5"),
        ("art/maps/old brick.png", &small_png()),
    ];
    let scene = read(files).unwrap();
    let [brick, glass] = &scene.meshes[0].primitives[..] else { panic!("{scene:?}") };
    assert_eq!((scene.materials[brick.material].colour, brick.uvs[0]), (Vec4::ONE, Vec2::new(0.75, 0.5)));
    let glass = &scene.materials[glass.material];
    assert_eq!((glass.colour, glass.is_translucent), (Vec4::new(0.25, 0.5, 1.0, 0.5), true));

    let baked = bake(files).unwrap();
    assert!(has_small_texture(&baked));
    assert!(files.iter().all(|(name, _)| baked.notes.sources.iter().any(|source| source.ends_with(name))));
    let terrains = *level(&baked).terrains();
    let hit = terrains.map().ray(vec3(-0.5, 1.0, 0.5), Vec3::NEG_Y, 2.0).unwrap();
    assert_eq!(terrains.material_name(hit.material), "old brick");
}

#[test]
fn a_missing_library_is_a_warning_and_its_materials_keep_their_names() {
    let baked = bake(&[("a.obj", format!("mtllib my level.mtl\n{CORNERS}usemtl ice\nf 1 2 3\n").as_bytes())])
        .unwrap();
    assert_mentions(&baked.notes.warnings.concat(), &["my level.mtl", "missing"]);
    assert!(level(&baked).terrains().material("ice").is_some());
}

#[test]
fn vertex_colours_are_srgb_and_are_not_dimmed() {
    let scene = read(&[("a.obj", b"v 0 0 0 1 0.5 0\nv 0 0 1 1 0.5 0\nv 1 0 0 1 0.5 0\nf 1 2 3\n")]).unwrap();
    let primitive = &scene.meshes[0].primitives[0];
    assert_near(
        (primitive.colours[0] * scene.materials[primitive.material].colour).truncate(),
        [1.0, 0.21404, 0.0],
    );
}

#[test]
fn bad_geometry_names_its_line_or_object() {
    let cases = [
        ("o Roof\nf 1 2 9", &["node \"Roof\"", "vertex that is not in the file"]),
        ("o Roof\nl 1 -9", &["node \"Roof\"", "vertex that is not in the file"]),
        ("o Roof\nv nan 0 0\nf 1 2 5", &["node \"Roof\"", "not finite"]),
        ("v 0,5 0 0\nf 1 2 3", &["line 5", "\"0,5\" is not a number"]),
        ("v 1 2\nf 1 2 3", &["line 5", "fewer than 3"]),
        ("", &["a.obj", "no faces"]),
    ];
    for (rest, phrases) in cases {
        assert_says(bake(&[("a.obj", format!("{CORNERS}{rest}").as_bytes())]), phrases);
    }
}

#[test]
fn a_source_with_z_up_can_be_turned() {
    let settings = b"[terrain]\nsource = 'a.obj'\nup = 'z'";
    let baked = bake(&[("level.toml", settings), ("a.obj", b"v 0 0 2\nv 4 0 2\nv 0 4 2\nf 1 2 3")]).unwrap();
    assert_eq!(height(&level(&baked), 1.0, -1.0), Some(2.0));
}
