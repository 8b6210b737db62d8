//! Times a hot reload, from a saved map to the first frame of the new level, beside the bake alone.
//!
//! The stock player goes on at 60 frames a second meanwhile, as it does in a window.

use std::path::Path;
use std::time::{Duration, Instant};

use vitakiln::{Pad, STEP};
use vitakiln_bake::output::replace;
use vitakiln_player::Player;
use vitakiln_sim::{Reload, Reloader, Simulator};
use vitakiln_tests::{baked, project};

const SAVES: usize = 9;

/// A map of `side` by `side` tiles, with ledges of the sample level's bricks at random.
fn map(side: usize) -> String {
    let size = format!(r#"width="{side}" height="{side}""#);
    let cells =
        Vec::from_iter((0..side * side / 8).map(|_| [if fastrand::u8(..8) == 0 { "1" } else { "0" }; 8]));
    format!(
        r#"<map version="1.10" orientation="orthogonal" {size} tilewidth="16" tileheight="16">
        <tileset firstgid="1" source="{}"/><layer {size}><data encoding="csv">{}</data></layer></map>"#,
        project("levels/foundry/tiles.tsx").display(),
        cells.as_flattened().join(",")
    )
}

/// Plays one frame, and says whether it was the first of a new level.
fn frame(simulator: &mut Simulator<Player>, reloader: &mut Reloader) -> bool {
    let next = Instant::now() + Duration::from_secs_f32(STEP);
    let reload = reloader.poll(simulator);
    simulator.step(Pad::IDLE).expect("the player steps");
    simulator.render();
    match reload {
        None => std::thread::sleep(next.saturating_duration_since(Instant::now())),
        Some(Reload::Entered(_)) => return true,
        Some(other) => panic!("the level was not entered: {other:?}"),
    }
    false
}

/// The median milliseconds of a bake, and of a reload.
fn time(file: &Path, side: usize) -> [f64; 2] {
    replace(file, map(side).as_bytes()).expect("the map is saved");
    let simulator = &mut Simulator::open(file).expect("the map is played");
    let (reloader, mut times) = (&mut Reloader::default(), [Vec::new(), Vec::new()]);
    for _ in 0..SAVES {
        let text = map(side);
        let saved = std::thread::scope(|scope| {
            frame(simulator, reloader);
            // An editor saves at any moment of any frame.
            let pause = Duration::from_micros(fastrand::u64(..100_000));
            let editor = scope.spawn(move || {
                std::thread::sleep(pause);
                replace(file, text.as_bytes()).expect("the map is saved");
                Instant::now()
            });
            while !frame(simulator, reloader) {}
            editor.join().expect("it has saved")
        });
        times[1].push(saved.elapsed());
        let began = Instant::now();
        baked(file);
        times[0].push(began.elapsed());
    }
    times.map(|mut times| times.select_nth_unstable(SAVES / 2).1.as_secs_f64() * 1e3)
}

fn main() {
    if let Ok(seed) = std::env::var("KILN_SEED") {
        fastrand::seed(seed.parse().expect("KILN_SEED is a whole number"));
    }
    println!("\n### Hot reload, from a save to the first frame (median ms on the clock)\n");
    println!("| Level | The bake alone | Reload |\n| --- | --- | --- |");
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    for side in [64, 256, 1024] {
        let [bake, reload] = time(&folder.path().join("map.tmx"), side);
        println!("| Ledges, {side} x {side} | {bake:.1} | {reload:.1} |");
    }
}
