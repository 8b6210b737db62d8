//! What is solid, and what is a laser or a prop.

use super::*;

/// Tile 1 collides, 2 does not, 3 has a shape of area 16, and the rest say nothing.
fn marked_tiles() -> String {
    let (yes, no) = (property("collides", "bool", "true"), property("collides", "bool", "false"));
    let shape = r#"<objectgroup><object width="4" height="4"/></objectgroup>"#;
    tileset(
        "",
        &format!(r#"<tile id="0">{yes}</tile><tile id="1">{no}{shape}</tile><tile id="2">{shape}</tile>"#),
    )
}

fn scene(layers: &str) -> Scene {
    read("a.tmx", &tmx(&(marked_tiles() + layers)))
}

fn area(layers: &str) -> f64 {
    solid(&defaults(&scene(layers))).area()
}

/// A layer with one square object of area 100.
fn square(layer: &str, attributes: &str, content: &str) -> String {
    format!(
        r#"<objectgroup name="{layer}"><object y="99" width="10" height="10" {attributes}>{content}</object></objectgroup>"#
    )
}

#[test]
fn a_layer_is_solid_by_its_whole_name_hidden_or_not() {
    for name in ["Collision", "collisions", "SOLID", "Platforms", "Bounds"] {
        assert_eq!(area(&row(name, "2,3,4").replace("<layer", "<layer visible=\"0\"")), 272.0, "{name}");
        assert_eq!(
            area(&format!("<group name=\"{name}\">{}</group>", square("Part", "", ""))),
            100.0,
            "{name}"
        );
    }
    assert_eq!(area(&(row("Platform Locations", "4") + &row("No Collision", "4"))), 0.0);
}

#[test]
fn marks_count_on_tiles_objects_and_layers() {
    assert_eq!(area(&row("Ground", "1,2,3,4")), 256.0);
    assert_eq!(area(&square("Things", "type=\"Collision\"", "")), 100.0);
    for mark in [
        property("solid", "bool", "true"),
        property("Collides", "string", "true"),
        property("bodyType", "string", "static"),
    ] {
        assert_eq!(area(&square("Things", "", &mark)), 100.0, "{mark}");
        assert_eq!(
            area(&square("Background", "gid=\"4\"", &mark)),
            100.0,
            "an object's own mark counts anywhere"
        );
        assert_eq!(area(&row("Ground", "2,4").replace("<data", &(mark + "<data"))), 256.0);
    }
    assert_eq!(area(&square("Things", "", &property("bodyType", "string", "dynamic"))), 0.0);
}

#[test]
fn false_wins_and_coins_are_not_solid() {
    let no = property("collides", "bool", "false");
    assert_eq!(area(&square("Collision", "type=\"Collision\"", &no)), 0.0);
    assert_eq!(area(&row("Collision", "1").replace("<data", &(no + "<data"))), 0.0);
    assert_eq!(
        area(&(row("Ground", "2,3,4") + &row("Coins", "0,0,0,3"))),
        16.0,
        "shapes count if nothing is marked"
    );
}

#[test]
fn scenery_and_moving_platforms_stay_out_of_the_map() {
    let far = row("Hills", "1").replace("<layer", "<layer parallaxx=\"0.5\"");
    let scenery =
        [row("Background", "1"), row("Moving Platforms", "1"), square("Crates", "gid=\"1\"", ""), far];
    let selection = defaults(&scene(&(scenery.concat() + &square("Moving Platforms", "gid=\"1\"", ""))));
    let [Body { role: Role::Prop { object, .. }, shapes, .. }] = &selection.bodies[..] else { panic!() };
    assert_eq!((object.layer, bounds(&shapes.union().unwrap())), (4, [0., 89., 10., 99.]));
}

#[test]
fn naming_a_layer_overrides_the_defaults() {
    let scene = scene(&format!(
        "{}<group name=\"Cave\">{}</group>",
        square("Collision", "name=\"gate\"", ""),
        row("Background", "1,2,3,4")
    ));
    for name in ["Background", "Cave", "Cave/Background"] {
        assert_eq!(solid(&with_solid(&scene, &[name])).area(), 528.0, "{name}");
    }
    assert_eq!(solid(&with_solid(&scene, &["gate"])).area(), 100.0);
    let misspelt = Settings { solid: names(&["bakground"]), ..Settings::default() };
    assert_says(
        select::select(&scene, &misspelt),
        &["a.tmx", "\"bakground\"", "did you mean \"Background\"?"],
    );
}

#[test]
fn the_report_says_what_was_chosen_or_how_to_choose() {
    assert_eq!(
        defaults(&scene(&row("Ground", "1,1,4"))).report,
        ["solid: 2 tiles on layer \"Ground\", by collides=true"]
    );
    let report = defaults(&scene(&(row("Grass", "4") + &square("Notes", "", "")))).report.join("\n");
    assert!(
        report.contains("nothing is solid; the layers are \"Grass\", \"Notes\"")
            && report.contains("--solid \"Grass\"")
    );
}

#[test]
fn a_polyline_is_a_surface_unless_it_closes_in_a_tile() {
    let line = |points| format!(r#"<object x="1"><polyline points="{points}"/></object>"#);
    let (closed, open) = (line("0,0 8,0 0,8 0,0"), line("0,0 8,0 0,8"));
    let tiles = format!(
        r#"<tile id="0"><objectgroup>{closed}</objectgroup></tile><tile id="1"><objectgroup>{open}</objectgroup></tile>"#
    );
    let map = format!(
        r#"{}{}<objectgroup name="Solid" offsety="50">{closed}</objectgroup>"#,
        tileset("", &tiles),
        row("Solid", "1,2")
    );
    let selection = defaults(&read("a.tmx", &tmx(&map)));
    assert_eq!(corners(&solid(&selection)), [[1., 0.], [1., 8.], [9., 0.]]);
    let surfaces: Vec<_> =
        selection.bodies[0].surfaces.iter().map(|surface| extent(surface.points.clone())).collect();
    assert_eq!(surfaces, [[17., 0., 25., 8.], [1., 50., 9., 58.]]);
}

#[test]
fn bodies_are_sorted_by_collision_layer_and_way_and_shapes_by_material() {
    let layers = [
        square("Collision", "", ""),
        square("Collision", "type=\"platform\"", &property("material", "string", "wood")),
        square("Ledges", "", &property("oneway", "bool", "true")),
        square("Collision", "", &property("collision_layer", "string", "enemies")),
    ];
    let selection = defaults(&scene(&layers.concat()));
    let bodies: Vec<_> = selection.bodies.iter().map(|body| (body.role.clone(), body.shapes.len())).collect();
    let map = |layer: &str, one_way| Role::Map { layer: layer.into(), one_way };
    assert_eq!(bodies, [(map("solid", false), 1), (map("solid", true), 2), (map("enemies", false), 1)]);
    assert_eq!(selection.materials, ["Collision", "wood", "Ledges"]);
}

#[test]
fn lasers_and_props_are_never_part_of_the_map() {
    let layers = [
        row("LASERS", "1,4"),
        square("Collision", "name=\"gate\" type=\"Laser\"", &property("period", "int", "2")),
        square("Collision", "", &property("prop", "bool", "true")),
        square("Props", "", &property("collides", "bool", "false")),
        square("Collision", "name=\"lift\"", ""),
        square("Collision", "type=\"Beam\"", ""),
    ];
    let settings = Settings { props: names(&["lift"]), lasers: names(&["Beam"]), ..Settings::default() };
    let selection = select::select(&scene(&layers.concat()), &settings).unwrap();
    let describe = |body: &Body| match &body.role {
        Role::Laser { name, properties } => {
            format!("laser {name} {:?} {}", properties.get("period"), body.shapes.union().unwrap().area())
        }
        Role::Prop { object, .. } => format!("prop {} {}", object.layer, body.shapes.union().unwrap().area()),
        other => format!("{other:?}"),
    };
    let expected = ["laser  None 612", "laser gate Some(Int(2)) 100", "prop 2 100", "prop 3 0", "prop 4 100"];
    assert_eq!(selection.bodies.iter().map(describe).collect::<Vec<_>>(), expected);
}

#[test]
fn curves_keep_their_tolerance_when_a_tile_is_scaled_up() {
    let ball = r#"<tile id="0"><objectgroup><object width="16" height="16"><ellipse/></object></objectgroup></tile>"#;
    let object = r#"<objectgroup><object gid="1" x="-400" y="400" width="800" height="800"/></objectgroup>"#;
    let region = solid(&defaults(&read("a.tmx", &tmx(&(tileset("", ball) + object)))));
    for edge in region.polygons[0].outline.windows(2) {
        assert!(((to_units(edge[0]) + to_units(edge[1])).length() / 2.0 - 400.0).abs() < 1.0 / 16.0);
    }
}
