//! Rebaking while the game goes on.

use std::path::Path;
use std::time::{Duration, Instant};

use vitakiln::{Buttons, Pad};
use vitakiln_sim::{Levels, Reload, Reloader, Simulator};
use vitakiln_tests::baked;

use crate::{Ledger, floor};

fn map(layers: &str) -> String {
    let size = r#"width="40" height="20" tilewidth="16" tileheight="16""#;
    format!(r#"<map version="1.10" orientation="orthogonal" {size}>{layers}</map>"#)
}

fn write(folder: &Path, name: &str, text: impl AsRef<[u8]>) {
    vitakiln_bake::output::replace(&folder.join(name), text.as_ref()).unwrap();
}

/// Polls until something comes of it.
fn outcome(reloader: &mut Reloader, simulator: &mut Simulator<Ledger>) -> Reload {
    let mut polls = (0..30_000).map(|_| {
        std::thread::sleep(Duration::from_millis(2));
        reloader.poll(simulator)
    });
    polls.find_map(|reload| reload).expect("the change was not noticed")
}

/// The top left corner of what is solid, and the number of times that a level has been entered.
fn seen(simulator: &Simulator<Ledger>) -> ([f32; 2], u32) {
    (simulator.level().collision().map().bounds().unwrap().min.into(), simulator.game().entries)
}

#[test]
fn a_template_is_watched_and_an_error_keeps_the_last_good_level() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let with_template = |name| {
        map(&format!(
            r#"<objectgroup name="Collision"><object id="1" template="{name}" x="50" y="9"/></objectgroup>"#
        ))
    };
    let template =
        |left| format!(r#"<template><object><polygon points="{left},0 30,0 30,30"/></object></template>"#);
    write(folder, "map.tmx", with_template("parts/wall.tx"));
    write(folder, "parts/wall.tx", template(0));
    let (simulator, reloader) =
        (&mut Simulator::open(&folder.join("map.tmx")).unwrap(), &mut Reloader::default());
    assert!(reloader.poll(simulator).is_none());

    write(folder, "parts/wall.tx", template(-10));
    assert!(matches!(outcome(reloader, simulator), Reload::Entered(_)));
    assert_eq!(seen(simulator), ([40.0, 9.0], 2));

    write(folder, "map.tmx", with_template("parts/missing.tx"));
    assert!(
        matches!(outcome(reloader, simulator), Reload::Failed(error) if error.to_string().contains("missing.tx"))
    );
    simulator.step(Pad::IDLE).unwrap();
    assert_eq!(seen(simulator), ([40.0, 9.0], 2));

    write(folder, "parts/missing.tx", template(5));
    assert!(matches!(outcome(reloader, simulator), Reload::Entered(_)));
    assert_eq!(seen(simulator), ([55.0, 9.0], 3));

    write(folder, "parts/missing.tx", template(5) + "\n");
    assert!(matches!(outcome(reloader, simulator), Reload::Unchanged));
    assert_eq!(seen(simulator).1, 3);
}

#[test]
fn an_editor_has_time_to_finish_saving_however_often_it_is_polled() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    write(folder, "map.tmx", map(&floor(100)));
    let (simulator, reloader) =
        (&mut Simulator::open(&folder.join("map.tmx")).unwrap(), &mut Reloader::default());
    assert!(reloader.poll(simulator).is_none());

    write(folder, "map.tmx", map(&floor(50)));
    let saved = Instant::now();
    assert!(matches!(outcome(reloader, simulator), Reload::Entered(_)));
    assert!(saved.elapsed() >= Duration::from_millis(30));
    assert_eq!(seen(simulator), ([0.0, 50.0], 2));
}

#[test]
fn a_project_s_level_that_changed_while_another_was_played_is_rebaked() {
    let folder = tempfile::tempdir().unwrap();
    let [assets, sources] = ["assets", "levels"].map(|name| folder.path().join(name));
    for name in ["level", "cellar"] {
        write(&sources, &format!("{name}.tmx"), map(&floor(100)));
        write(&assets, &format!("levels/{name}.kiln"), &*baked(&sources.join(format!("{name}.tmx"))));
    }
    let levels = || Levels::of_project(assets.to_str(), sources.to_str());
    let (simulator, reloader) = (&mut Simulator::start(levels()).unwrap(), &mut Reloader::default());
    assert!(matches!(outcome(reloader, simulator), Reload::Unchanged));

    write(&sources, "cellar.tmx", map(&floor(50)));
    simulator.step(Pad::holding(Buttons::TRIANGLE)).unwrap();
    assert!(matches!(outcome(reloader, simulator), Reload::Entered(_)));
    assert_eq!(seen(simulator), ([0.0, 50.0], 3));
    simulator.step(Pad::IDLE).unwrap();
    simulator.step(Pad::holding(Buttons::TRIANGLE)).unwrap();
    assert_eq!(seen(simulator), ([0.0, 50.0], 4));

    let message = Simulator::<Ledger>::start_in(levels(), "celar").err().unwrap().to_string();
    assert!(
        message.contains("no level \"celar\"") && message.ends_with("the levels are cellar, level"),
        "{message}"
    );
}
