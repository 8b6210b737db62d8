//! Small files that claim a great deal are refused, quickly and in little memory.

use std::io::Write;

use base64::Engine;
use serde_json::json;

use super::run_within;
use crate::folder::{Folder, assert_mentions};

/// 512 MiB of memory, and five seconds of the processor.
const CAP: &str = "ulimit -d 524288; ulimit -t 5";

#[track_caller]
fn assert_refuses(folder: &Folder, arguments: &str, phrases: &[&str]) {
    let output = run_within(folder, CAP, arguments);
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{arguments}: {message:.400}");
    assert_mentions(&message, phrases);
}

#[track_caller]
fn assert_refused(name: &str, text: &str, phrase: &str) {
    let folder = Folder::new();
    folder.write(name, text);
    assert_refuses(&folder, &format!("bake {name}"), &[name, phrase]);
}

fn tmx(content: &str) -> String {
    format!(r#"<map width="4" height="4" tilewidth="16" tileheight="16">{content}</map>"#)
}

fn svg(content: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{content}</svg>"#)
}

/// The header of a BMP, which says that it is `side` pixels square.
fn write_bitmap(folder: &Folder, name: &str, side: u32) {
    let header = [0, 0, 54, 40, side, side, 24 << 16 | 1, 0, 0, 0, 0, 0, 0].map(u32::to_le_bytes);
    std::fs::write(folder.0.path().join(name), [b"BM", header.as_flattened()].concat()).unwrap();
}

/// Each way in which a level names an image.
const USES_OF_AN_IMAGE: [&str; 4] = [
    "density.source = 'a.bmp'",
    "density = { source = 'small.png', detail = [{ source = 'a.bmp' }] }",
    "map.source = 'map.tmx'\ndecals.kinds.a.source = 'a.bmp'",
    "art.sprites.a.source = 'a.bmp'",
];

#[test]
fn an_image_is_measured_before_it_is_decoded() {
    let folder = Folder::new();
    write_bitmap(&folder, "a.bmp", 30_000);
    image::GrayImage::new(4, 4).save(folder.0.path().join("small.png")).unwrap();
    for level in USES_OF_AN_IMAGE {
        folder.write("level.toml", level);
        assert_refuses(&folder, "bake level.toml", &["a.bmp", "30000 x 30000", "67108864"]);
    }
}

#[test]
fn so_are_all_of_a_levels_textures() {
    for (side, count, phrase) in [(8192, 65, "pixels in the images"), (1024, 257, "texture_size")] {
        let folder = Folder::new();
        let mut level = String::new();
        for number in 0..count {
            write_bitmap(&folder, &format!("{number}.bmp"), side);
            level += &format!("[material.m{number}]\ntexture = '{number}.bmp'\n");
            level += &format!("[[block]]\ngroup = 'g{number}'\nmaterial = 'm{number}'\n");
            level += "min = [0, 0, 0]\nmax = [1, 1, 1]\n";
        }
        folder.write("level.toml", &level);
        assert_refuses(&folder, "bake level.toml", &[phrase, "over the limit"]);
    }
}

#[test]
fn a_billion_tiles_are_counted_before_any_is_unpacked() {
    // A zstd frame whose blocks are each a run of 128 KiB of zeros, 256 MiB in all.
    let blocks = (1..=2048).flat_map(|block| [2 | u8::from(block == 2048), 0, 16, 0]);
    let frame: Vec<u8> = b"\x28\xb5\x2f\xfd\0\x38".iter().copied().chain(blocks).collect();
    let layer = |side: u32, compression: &str, bytes: &[u8]| {
        let data = base64::prelude::BASE64_STANDARD.encode(bytes);
        let data = format!(r#"<data encoding="base64" compression="{compression}">{data}</data>"#);
        format!(r#"<layer width="{side}" height="{side}">{data}</layer>"#)
    };
    assert_refused("a.tmx", &tmx(&layer(8192, "zstd", &frame).repeat(16)), "cells in all layers");
    assert_refused("a.tmx", &tmx(&layer(32_768, "zstd", &frame)), "1073741824 cells in a layer");
    assert_refused("a.tmx", &tmx(&layer(2, "zstd", &frame.repeat(64))), "4 cells, but its data holds more");
    let mut zip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    zip.write_all(&vec![0; 1 << 20]).unwrap();
    assert_refused("a.tmx", &tmx(&layer(2, "gzip", &zip.finish().unwrap())), "holds more");
}

#[test]
fn text_that_is_handed_on_is_counted_each_time() {
    let long = "x".repeat(1 << 18);
    let properties = format!(r#"<properties><property name="a" value="{long}"/></properties>"#);
    let tileset = |name: &str, side: u32, content: &str| {
        let image = format!(r#"<image source="a.png" width="{side}" height="{side}"/>"#);
        format!(
            r#"<tileset firstgid="1" name="{name}" tilewidth="1" tileheight="1">{image}{content}</tileset>"#
        )
    };
    let objects = format!("<objectgroup>{}</objectgroup>", r#"<object gid="1"/>"#.repeat(9000));
    let ldtk_set = json!({"identifier": long, "relPath": "a", "pxWid": 999, "pxHei": 999, "tileGridSize": 1});
    let mesh = json!({"primitives": [], "extras": {"a": long}});
    for (name, text) in [
        ("a.tmx", tmx(&tileset(&long, 999, ""))),
        ("a.tmx", tmx(&(tileset("", 1, &format!(r#"<tile id="0">{properties}</tile>"#)) + &objects))),
        ("a.tmx", tmx(&format!("<group>{properties}{}</group>", "<objectgroup/>".repeat(9000)))),
        ("a.ldtk", json!({"defs": {"tilesets": [ldtk_set]}, "levels": [{}]}).to_string()),
        (
            "a.svg",
            svg(&format!(r#"<g data-a="{long}">{}</g>"#, r#"<g class="a"><circle r="1"/></g>"#.repeat(3000))),
        ),
        (
            "a.gltf",
            json!({"asset": {"version": "2.0"}, "meshes": [mesh], "nodes": vec![json!({"mesh": 0}); 9000]})
                .to_string(),
        ),
    ] {
        assert_refused(name, &text, "inherited names and properties");
    }
    let drawing = svg(&format!(r#"<g id="{}"/>"#, "&a;".repeat(9000)));
    assert_refused("a.svg", &format!(r#"<!DOCTYPE svg [<!ENTITY a "{long}">]>{drawing}"#), "entity in place");
}

#[test]
fn a_drawings_references_may_neither_chain_nor_multiply_without_end() {
    for (tag, property) in [("clipPath", "clip-path"), ("mask", "mask"), ("pattern", "fill")] {
        let shape = |n: u32| format!(r#"<rect width="9" height="9" style="{property}: url('#a{n}')"/>"#);
        let drawing = |count: u32, copies: usize| {
            let link = |n| {
                format!(r#"<{tag} id="a{n}" width="1" height="1">{}</{tag}>"#, shape(n + 1).repeat(copies))
            };
            svg(&(shape(0) + &(0..count).map(link).collect::<String>()))
        };
        assert_refused("a.svg", &drawing(40, 2), "url() in place");
        assert_refused("a.svg", &drawing(2000, 1), "nesting");
    }
}

#[test]
fn bars_across_bars_are_refused_before_their_crossings_are_made() {
    let bars = |count: u32, slant: u32| {
        let (end, bar) =
            (4 * count, |points: [(u32, u32); 4]| points.map(|(x, y)| format!("{x} {y} ")).concat());
        let pair = move |at: u32| {
            let points = [(at, 0), (at + 2, 0), (at + 2 + slant, end), (at + slant, end)];
            [bar(points), bar(points.map(|(x, y)| (y, x)))]
        };
        (0..end).step_by(4).flat_map(pair)
    };
    let apart =
        |count, slant| bars(count, slant).map(|bar| format!(r#"<path d="M{bar}Z"/>"#)).collect::<String>();
    let as_one: String = bars(2000, 0).map(|bar| format!("M{bar}Z")).collect();
    for (content, phrase) in [
        (apart(2000, 0), "crossings of edges"),
        (apart(1000, 1), "crossings of edges"),
        (format!(r#"<path fill-rule="evenodd" d="{as_one}"/>"#), "crossings of edges"),
        (apart(10_000, 1), "lie near each other"),
    ] {
        assert_refused("a.svg", &svg(&content), phrase);
    }
}

#[test]
fn a_style_sheets_work_and_references_are_counted() {
    let refuses = |sheet: &str, content: &str, phrase| {
        assert_refused("a.svg", &svg(&format!("<style>{sheet}</style>{content}")), phrase);
    };
    let deep = "<g>".repeat(60) + &"</g>".repeat(60);
    refuses(&format!("a {}{{fill:red}}", "g ".repeat(30)), &deep, "to match one selector");
    let wide = ["a"; 10_000].join(",");
    refuses(&format!("{wide}{{fill:red}}"), &"<g/>".repeat(30_000), "matching style sheets");
    refuses(&format!("{wide}{{{}}}", "fill:red;".repeat(1000)), "", "declarations");
    refuses(&"a{fill:red}".repeat(100_000), "", "reading and matching");
    refuses(&format!("g{{fill:{}}}", "x".repeat(100_000)), &"<g/>".repeat(9000), "bytes with each");
    let copies = format!(r#"<g id="a">{}</g>"#, "<g/>".repeat(100)) + &r##"<use href="#a"/>"##.repeat(3000);
    refuses(&format!("{}{{fill:red}}", ["a"; 1000].join(",")), &copies, "matching style sheets");
    let sheet: String = (0..40).map(|n| format!(".a{n}{{clip-path:url(#a{n})}}")).collect();
    let shape = |n: u32| format!(r#"<rect class="a{n}" width="9" height="9"/>"#);
    let links = (0..40).map(|n| format!(r#"<clipPath id="a{n}">{}</clipPath>"#, shape(n + 1).repeat(2)));
    refuses(&sheet, &(shape(0) + &links.collect::<String>()), "url() in place");
}

#[test]
fn the_frames_of_all_sprites_are_counted_together() {
    let folder = Folder::new();
    image::GrayImage::new(256, 256).save(folder.0.path().join("a.png")).unwrap();
    let sprites = (0..9000).map(|n| format!("art.sprites.a{n} = {{ source = 'a.png', size = [1, 1] }}\n"));
    folder.write("level.toml", &sprites.collect::<String>());
    assert_refuses(&folder, "bake level.toml", &["frames in all sprites"]);
}

#[test]
fn a_fonts_ranges_cost_no_more_for_overlapping() {
    let font = concat!(env!("CARGO_MANIFEST_DIR"), "/../levels/fonts/kiln-sans.ttf");
    let ranges: String = (0..2000).map(|first| format!("[{first}, 0xffff], ")).collect();
    let level = format!("art.fonts.a = {{ source = '{font}', size = 9, ranges = [{ranges}[0x110000, 0]] }}");
    assert_refused("a.toml", &level, "must go upwards");
}

#[test]
fn deep_nesting_is_refused_in_every_format() {
    let nested = |open: &str, close: &str| open.repeat(50_000) + &close.repeat(50_000);
    let field = format!(r#"{{"__identifier": "", "__type": "", "__value": {}}}"#, nested("[", "]"));
    assert_refused("a.tmx", &tmx(&nested("<group>", "</group>")), "nesting");
    assert_refused("a.svg", &svg(&nested("<g>", "</g>")), "nesting");
    assert_refused("a.tmj", &nested(r#"{"layers": ["#, "]}"), "recursion limit");
    assert_refused(
        "a.ldtk",
        &format!(r#"{{"levels": [{{"fieldInstances": [{field}]}}]}}"#),
        "recursion limit",
    );
    assert_refused(
        "a.gltf",
        &format!(r#"{{"extensions": {{"a": {}}}}}"#, nested("[", "]")),
        "recursion limit",
    );
    assert_refused("a.toml", &format!("a = {}", nested("[", "]")), "recurs");
    assert_refused("a.toml", "include = 'a.toml'", "include");
}

#[test]
fn a_database_of_nids_may_neither_nest_deeply_nor_multiply_itself() {
    let folder = Folder::new();
    let doubling = (1..40).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}]\n", n - 1));
    folder.write("doubling.yml", &format!("a0: &a0 [x]\n{}", doubling.collect::<String>()));
    folder.write("deep.yml", &"- ".repeat(100_000));
    assert_refuses(&folder, "sdk out --nids doubling.yml", &["doubling.yml", "line 2", "alias"]);
    assert_refuses(&folder, "sdk out --nids deep.yml", &["deep.yml", "nesting"]);
}

#[test]
fn nothing_endless_or_vast_is_read() {
    let folder = Folder::new();
    for name in ["a.kiln", "a.tmx", "a.glb", "a.bmp", "a.ttf"] {
        std::os::unix::fs::symlink("/dev/zero", folder.0.path().join(name)).unwrap();
    }
    folder.write("a.toml", "art.fonts.a = { source = 'a.ttf', size = 9 }");
    for name in ["a.kiln", "a.tmx", "a.glb", "a.bmp", "a.toml"] {
        assert_refuses(&folder, &format!("bake {name}"), &[name, "it is not a file"]);
    }
    for name in ["b.kiln", "b.ldtk", "b.obj", "b.png"] {
        std::fs::File::create(folder.0.path().join(name)).unwrap().set_len(3 << 30).unwrap();
        assert_refuses(&folder, &format!("bake {name}"), &[name, "3221225472 bytes in a file"]);
    }
    assert_refuses(&folder, "probe map.tmx solid </dev/zero", &["line 1", "65536 bytes"]);
}
