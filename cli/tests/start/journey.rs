//! From `kiln new` to a VPK, by both routes. It compiles a whole game, and needs cargo-vita 0.2 on the PATH.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use serde_json::Value;

use crate::folder::assert_mentions;
use crate::unpack::unpack;
use crate::{shell, succeed};

fn edit(file: &Path, from: &str, to: &str) {
    let text = fs::read_to_string(file).unwrap();
    assert!(text.contains(from));
    fs::write(file, text.replacen(from, to, 1)).unwrap();
}

#[test]
#[ignore = "compiles a game for the PC and for the Vita"]
fn a_new_game_plays_passes_its_tests_and_packs_by_both_routes() {
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let (root, game) = (scratch.join("journey"), scratch.join("journey/dark-castle"));
    _ = fs::remove_dir_all(&game);
    fs::create_dir_all(&root).unwrap();
    succeed(&root, "kiln new dark-castle", &[]);
    succeed(&game, "rustfmt --check --edition 2024 build.rs src/lib.rs src/main.rs tests/replay.rs", &[]);

    // With the same variables, the PC's build and cargo-vita's share the bake.
    let exports = shlex::split(&succeed(&game, "kiln sdk ../sdk", &[])).unwrap();
    let target = root.join("target");
    let mut with_sdk: Vec<_> = exports.iter().filter_map(|word| word.split_once('=')).collect();
    with_sdk.push(("CARGO_TARGET_DIR", target.to_str().unwrap()));
    assert_mentions(&succeed(&game, "cargo test --locked", &with_sdk), &["2 passed"]);
    succeed(&game, "kiln play --replay tests/first-level.replay --headless --screenshot end.png", &with_sdk);
    assert_eq!(image::open(game.join("end.png")).unwrap().width(), 960);

    // A stand-in for the emulator, and the checkout's own target folder, where `core` is built already.
    let emulator = root.join("Vita3K");
    fs::write(&emulator, "#!/bin/sh\necho \"emulator: $*\"\n").unwrap();
    fs::set_permissions(&emulator, fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", root.display(), std::env::var("PATH").unwrap());
    let plain = [("CARGO_TARGET_DIR", scratch.parent().unwrap().to_str().unwrap()), ("PATH", &path)];
    let vpk = game.canonicalize().unwrap().join("dark-castle.vpk");
    assert_mentions(&succeed(&game, "kiln vpk --run", &plain), &[&format!("emulator: -- {}", vpk.display())]);

    succeed(&game, "cargo vita build vpk", &with_sdk);
    let [mut ours, mut theirs] =
        [&vpk, &target.join("armv7-sony-vita-newlibeabihf/debug/dark-castle.vpk")].map(|file| unpack(file));
    assert!(
        [&mut ours, &mut theirs]
            .iter_mut()
            .all(|files| files.remove("eboot.bin").unwrap().starts_with(b"SCE\0"))
    );
    assert!(ours == theirs, "{:?} and {:?}", ours.keys(), theirs.keys());
    assert!(
        ours.len() == 7 && ours.contains_key("levels/cavern.kiln") && ours.contains_key("levels/meadow.kiln")
    );

    // The report is of the code as compiled.
    fs::write(game.join("before.json"), succeed(&game, "kiln report --json", &plain)).unwrap();
    edit(&game.join("src/lib.rs"), "    fn enter", "    const HEAP: usize = 300 << 20;\n    fn enter");
    let packed = fs::read(&vpk).unwrap();
    assert_mentions(
        &shell(&game, "kiln vpk", &plain).unwrap_err(),
        &["314,572,800  game's heap: lower Game::HEAP"],
    );
    assert!(fs::read(&vpk).unwrap() == packed);
    edit(&game.join("src/lib.rs"), "300 << 20", "5000");
    let report = succeed(&game.join("src"), "kiln report --json --baseline ../before.json", &plain);
    let report: Value = serde_json::from_str(&report).unwrap();
    let heap = report["changes"].as_array().unwrap().iter().find(|change| change["name"] == "game's heap");
    assert_eq!(heap.unwrap()["after"], 8192);
    assert_eq!(report["levels"].as_array().unwrap().len(), 2);
}
