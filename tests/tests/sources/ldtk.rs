//! LDtk projects.

use glam::UVec2;
use serde_json::{Value as Json, json};
use vitakiln::Colour;

use super::*;

/// A layer of 3 by 1 cells of 16 pixels, with `more` fields.
fn layer(name: &str, kind: &str, more: Json) -> Json {
    let uid = ["Entities", "Tiles", "AutoLayer", "IntGrid"].iter().position(|&other| other == kind);
    let mut layer = json!({"__identifier": name, "__type": kind, "__cWid": 3, "__cHei": 1, "__gridSize": 16, "layerDefUid": uid});
    layer.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    layer
}

fn level(name: &str, layers: Json) -> Json {
    json!({"identifier": name, "worldX": -1, "worldY": -1, "pxWid": 48, "pxHei": 16, "__bgColor": "#102030", "layerInstances": layers})
}

fn values(name: &str, values: [u32; 3]) -> Json {
    level(name, json!([layer("Collisions", "IntGrid", json!({"intGridCsv": values}))]))
}

/// Tileset 1 has tiles of 16 pixels, and tileset 2 of 32.
fn project(layout: &str, levels: Json) -> Json {
    let value = |value: u32, name: &str| json!({"value": value, "identifier": name, "color": "#aa0000"});
    let set = |uid: u32| {
        json!({"uid": uid, "identifier": "Set", "relPath": "art\\set.png", "pxWid": 64, "pxHei": 64,
        "tileGridSize": 16 * uid, "customData": [{"tileId": 1, "data": "hot"}], "enumTags": [{"enumValueId": "Ice", "tileIds": [1]}]})
    };
    json!({"worldLayout": layout, "levels": levels, "defs": {"tilesets": [set(1), set(2)],
        "entities": [{"uid": 1, "renderMode": "Ellipse"}, {"uid": 2, "tileRenderMode": "Stretch"}],
        "layers": [{"uid": 0}, {"uid": 1}, {"uid": 2},
            {"uid": 3, "intGridValues": [value(1, "dirt"), value(2, "ladder"), value(3, "stone"), value(4, "one_way")]}]}})
}

/// A project of one level at the origin.
fn single(layers: Json) -> Json {
    project("LinearHorizontal", json!([level("Only", layers)]))
}

fn scene(project: &Json) -> Scene {
    read("a.ldtk", &project.to_string())
}

fn tile(x: i32, y: i32, source: u32, flips: u8) -> Json {
    json!({"px": [x, y], "src": [source, 0], "f": flips})
}

/// A project with some of everything.
pub fn sample() -> Json {
    let tiles = json!({"intGridCsv": [1, 2, 4], "__tilesetDefUid": 1, "autoLayerTiles": [tile(0, 0, 16, 1), tile(3, 0, 0, 2)]});
    let mut project =
        single(json!([layer("Things", "Entities", entities()), layer("Walls", "IntGrid", tiles)]));
    project["defs"]["entities"][1] =
        json!({"uid": 2, "tileRenderMode": "NineSlice", "nineSliceBorders": [4, 4, 4, 4]});
    project
}

fn entities() -> Json {
    let field =
        |name: &str, kind: &str, value: Json| json!({"__identifier": name, "__type": kind, "__value": value});
    json!({"__pxTotalOffsetX": 100, "entityInstances": [
        {"__identifier": "Mob", "iid": "m", "defUid": 1, "px": [24, 16], "__pivot": [0.5, 1], "width": 8, "height": 12, "__tags": ["actor"],
            "fieldInstances": [field("name", "String", json!("Bob")), field("speed", "Float", json!(2)), field("unset", "Int", json!(null)),
                field("patrol", "Array<Point>", json!([{"cx": 2, "cy": 0}])), field("glow", "Color", json!("#ff0000")),
                field("guards", "EntityRef", json!({"entityIid": "d"}))]},
        {"__identifier": "Door", "iid": "d", "defUid": 2, "px": [0, 0], "__pivot": [0, 0], "width": 20, "height": 8,
            "__tile": {"tilesetUid": 1, "x": 16, "y": 32, "w": 16, "h": 16}}]})
}

#[test]
fn dirt_and_stone_are_solid_and_a_linear_world_lies_in_a_row() {
    let levels = json!([values("A", [1, 2, 3]), values("B", [1, 0, 0])]);
    let selection = defaults(&scene(&project("LinearHorizontal", levels.clone())));
    assert_eq!((solid(&selection).area(), bounds(&solid(&selection))), (768., [0., 0., 112., 16.]));
    assert_eq!(selection.materials[..], ["dirt", "ladder", "stone"]);
    let ladder = &selection.bodies[1];
    assert!(matches!(&ladder.role, Role::Region { class, .. } if class == "ladder"));
    assert_eq!(bounds(&ladder.shapes.union().unwrap()), [16., 0., 32., 16.]);
    assert_eq!(bounds(&solid(&defaults(&scene(&project("LinearVertical", levels))))), [0., 0., 48., 80.]);
}

#[test]
fn values_are_chosen_by_name_or_number() {
    let scene = scene(&project("LinearHorizontal", json!([values("A", [1, 2, 4])])));
    let with = |values| select::select(&scene, &Settings { values: names(values), ..Settings::default() });
    assert_eq!(bounds(&solid(&with(&["ladder"]).unwrap())), [16., 0., 32., 16.]);
    assert_eq!(bounds(&solid(&with(&["1", "2"]).unwrap())), [0., 0., 32., 16.]);
    assert_says(with(&["stoen"]), &["did you mean \"stone\"?"]);
    assert_eq!(defaults(&scene).bodies[2].role, Role::Map { layer: "solid".into(), one_way: true });
    assert_eq!(solid(&with_solid(&scene, &["Collisions"])).area(), 512.0, "a ladder is still not solid");
}

#[test]
fn a_world_is_its_levels_at_depth_0_unless_one_is_named() {
    let place = |mut level: Json, x: i32, depth: i32| {
        (level["worldX"], level["worldY"], level["worldDepth"]) = (json!(x), json!(5), json!(depth));
        level
    };
    let outside = json!({"identifier": "Far", "layerInstances": null, "externalRelPath": "a\\Far.ldtkl"});
    let levels = [
        place(values("Hall", [1, 1, 1]), -48, 0),
        place(outside, 7, 0),
        place(values("Attic", [0, 1, 0]), 900, 1),
    ];
    let mut project = project("Free", json!([]));
    project["worlds"] = json!([{"identifier": "Home", "worldLayout": "Free", "levels": levels},
        {"identifier": "Moon", "worldLayout": "LinearVertical", "levels": [values("Hall", [0, 0, 1])]}]);
    let (project, far) = (project.to_string(), values("Far", [1, 0, 0]).to_string());
    let read = |level| try_read(&[("a.json", &project), ("a/Far.ldtkl", &far)], level);
    let extent = |level| bounds(&solid(&defaults(&read(level).unwrap())));
    assert_eq!(extent(None), [-48., 5., 23., 21.]);
    assert_eq!(read(None).unwrap().warnings.len(), 2);
    assert_eq!(extent(Some("Attic")), [16., 0., 32., 16.]);
    assert_eq!([extent(Some("Moon")), extent(Some("Moon/Hall"))], [[32., 0., 48., 16.]; 2]);
    assert_says(read(Some("Atic")), &["did you mean \"Attic\"?"]);
}

#[test]
fn large_tiles_follow_the_pivot_and_the_offset() {
    let tiles = json!([tile(16, 0, 32, 0)]);
    let more =
        json!({"__tilesetDefUid": 2, "__pxTotalOffsetX": 3, "__pxTotalOffsetY": -2, "gridTiles": tiles});
    let mut project = single(json!([layer("Trees", "Tiles", more)]));
    assert_eq!(drawn(&scene(&project)), [(1, [19., -2., 51., 30.])]);
    project["defs"]["layers"][1] = json!({"uid": 1, "tilePivotX": 0.5, "tilePivotY": 0.5});
    assert_eq!(drawn(&scene(&project)), [(1, [11., -10., 43., 22.])], "centred on its cell");
    let more =
        json!({"intGridCsv": [0, 1, 0], "__gridSize": 8, "__pxTotalOffsetX": 3, "__pxTotalOffsetY": -2});
    let selection = defaults(&scene(&single(json!([layer("Walls", "IntGrid", more)]))));
    assert_eq!(bounds(&solid(&selection)), [11., -2., 19., 6.]);
}

#[test]
fn stacked_tiles_are_drawn_in_the_editors_order() {
    let mut random = fastrand::Rng::with_seed(3);
    for (uid, side) in [(1, 16), (2, 32)] {
        // Each has a source of its own, so that it can be told from the others.
        let place =
            |random: &mut fastrand::Rng| 16 * random.i32(0..12) + if random.u8(0..8) == 0 { 5 } else { 0 };
        let placed: Vec<_> = (0..600).map(|_| [place(&mut random), place(&mut random)]).collect();
        let tiles: Vec<_> = placed.iter().zip(100..).map(|(&[x, y], source)| tile(x, y, source, 0)).collect();
        let mut project = single(json!([layer(
            "Art",
            "AutoLayer",
            json!({"__tilesetDefUid": uid, "autoLayerTiles": tiles})
        )]));
        (project["levels"][0]["pxWid"], project["levels"][0]["pxHei"]) = (json!(200), json!(200));
        let mut scene = scene(&project);
        scene.tiles.iter_mut().for_each(|tile| tile.number = tile.picture.unwrap().corner.x);
        let drawn = drawn(&scene);
        assert_eq!(drawn.len(), placed.len());
        for (index, &(source, [left, top, ..])) in drawn.iter().enumerate() {
            assert_eq!(placed[source as usize - 100].map(f64::from), [left, top]);
            let overlaps = |[x, y, ..]: [f64; 4]| (x - left).abs().max((y - top).abs()) < f64::from(side);
            assert!(drawn[..index].iter().all(|&(under, at)| under < source || !overlaps(at)));
        }
    }
}

#[test]
fn tiles_keep_their_alpha_tags_and_data_and_do_not_make_their_layer_solid() {
    let faint = json!({"px": [16, 0], "src": [16, 0], "a": 0.5});
    let more =
        json!({"intGridCsv": [1, 0, 0], "__tilesetDefUid": 1, "__opacity": 0.5, "autoLayerTiles": [faint]});
    let scene = scene(&single(json!([layer("Collisions", "IntGrid", more)])));
    assert_eq!((scene.layers[0].visible, scene.layers[1].tint), (false, Colour([64; 4])));
    assert_eq!((&*scene.tiles[1].class, &scene.tiles[1].properties["data"]), ("Ice", &text("hot")));
    assert_eq!(scene.images[0].file, Path::new("art/set.png"));
    assert_eq!(bounds(&solid(&defaults(&scene))), [0., 0., 16., 16.]);
}

#[test]
fn entities_keep_their_boxes_fields_and_pictures() {
    let stretched = scene(&single(json!([layer("Things", "Entities", entities())])));
    let [mob, door] = stretched.layers[0].objects() else { panic!() };
    assert_eq!((&*mob.name, &*mob.class, mob.position.to_array()), ("Bob", "Mob", [124., 16.]));
    assert_eq!(object_bounds(&stretched, mob), [120., 4., 128., 16.]);
    let expected = [
        ("actor", Value::Bool(true)),
        ("glow", Value::Colour(Colour::hex(0xff0000))),
        ("guards", Value::Object(door.id)),
        ("iid", text("m")),
        ("name", text("Bob")),
        ("patrol.0.x", Value::Float(140.0)),
        ("patrol.0.y", Value::Float(8.0)),
        ("speed", Value::Float(2.0)),
    ];
    assert_eq!(mob.properties, expected.map(|(name, value)| (name.into(), value)).into());
    let Shape::Tile(tile) = door.shape else { panic!() };
    assert_eq!(stretched.tiles[tile].picture.unwrap().corner, UVec2::new(16, 32));
    assert_eq!(object_bounds(&stretched, door), [100., 0., 120., 8.]);

    let mut sliced = sample();
    sliced["levels"][0]["layerInstances"].as_array_mut().unwrap().pop();
    let top: Vec<_> = drawn(&scene(&sliced))
        .iter()
        .filter(|piece| piece.1[1] == 0.0)
        .map(|piece| [piece.1[0], piece.1[2]])
        .collect();
    assert_eq!(top, [[100., 104.], [116., 120.], [104., 112.], [112., 116.]]);
}

#[test]
fn a_level_keeps_its_background() {
    let mut project = single(json!([]));
    project["levels"][0]["bgRelPath"] = json!("sky.png");
    project["levels"][0]["__bgPos"] =
        json!({"topLeftPx": [4, 0], "scale": [2, 2], "cropRect": [0, 3, 20, 8]});
    let scaled = scene(&project);
    assert_eq!(
        (drawn(&scaled), scaled.background),
        (vec![(0, [4., 0., 44., 16.])], Some(Colour::hex(0x102030)))
    );
    assert_eq!(scaled.tiles.last().unwrap().picture.unwrap().corner, UVec2::new(0, 3));
    project["levels"][0]["bgPos"] = json!("Repeat");
    let repeated = drawn(&scene(&project));
    assert_eq!((repeated.len(), repeated[5].1), (6, [40., 8., 48., 16.]));
}
