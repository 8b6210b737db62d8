//! The `kiln` program, from its start to its end, on small and large levels. Its pictures are timed beside Tiled's
//! own `tmxrasterizer`.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use vitakiln_bench::levels::cave_map;
use vitakiln_bench::{Table, figure, run};

const PROBES: usize = 100_000;

/// Builds the program as `cargo kiln` does.
fn build_kiln(checkout: &Path) -> PathBuf {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--quiet", "--release", "--package", "vitakiln-cli", "--message-format=json"]);
    let output = cargo.current_dir(checkout).stderr(Stdio::inherit()).output().expect("cargo runs");
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<serde_json::Value>();
    messages
        .flatten()
        .find_map(|message| Some(message["executable"].as_str()?.into()))
        .expect("kiln is built")
}

/// The least of three runs, in milliseconds on the clock.
fn best(command: impl Fn() -> Command) -> f64 {
    (0..3)
        .map(|_| run(command().stdout(Stdio::null()).stderr(Stdio::null()))[0])
        .fold(f64::INFINITY, f64::min)
}

/// A child starts with its parent's peak of memory, so a fresh copy of this program runs `command`.
fn mebibytes(command: &Command) -> f64 {
    let mut fresh = Command::new(std::env::current_exe().expect("this program has a file"));
    fresh.arg(command.get_program()).args(command.get_args());
    let output = fresh.current_dir(command.get_current_dir().expect("it has one")).output().expect("it runs");
    String::from_utf8_lossy(&output.stdout).trim().parse().expect("it prints a number")
}

fn main() {
    if let [program, arguments @ ..] = &Vec::from_iter(std::env::args_os().skip(1))[..] {
        return println!("{}", run(Command::new(program).args(arguments).stdout(Stdio::null()))[2]);
    }
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let (program, folder) =
        (build_kiln(&checkout), tempfile::tempdir().expect("there is a temporary folder"));
    let kiln = |verb: &str, input: &Path, rest: &[&str]| {
        let mut command = Command::new(&program);
        command.arg(verb).arg(input).args(rest).current_dir(&folder);
        command
    };

    let mut levels = Vec::from(
        ["foundry/foundry.tmx", "grotto/level.toml", "orbit/orbit.glb", "cottage/level.toml"]
            .map(|file| (file.to_owned(), checkout.join("levels").join(file))),
    );
    if let Some(corpus) = std::env::var_os("KILN_CORPUS").and_then(|corpus| std::path::absolute(corpus).ok())
    {
        let files =
            ["tiled/melonjs/map/map1.tmx", "tiled/sticker-knight/map/sandbox.tmx", "meshes/zdm2/zdm2.glb"];
        levels.extend(
            files.map(|file| (file.rsplit('/').next().unwrap_or(file).to_owned(), corpus.join(file))),
        );
    }
    for side in [256, 1296, 4096] {
        let file = folder.path().join(format!("cave-{side}.tmx"));
        std::fs::write(&file, cave_map(side, &checkout.join("levels/foundry"))).expect("the map is written");
        levels.push((format!("Cave, {side} x {side}"), file));
    }

    let columns = ["Level", "bake", "Its MiB", "report", "vpk", "play, one frame", "probe, 100,000 rays"];
    let table = Table::new("Commands (ms on the clock). All but bake start from the blob", &columns);
    let (blob, rays) = (folder.path().join("level.kiln"), folder.path().join("rays"));
    for (name, file) in &levels {
        let bake = || kiln("bake", file, &["-o", "level.kiln"]);
        let (baking, memory) = (best(bake), mebibytes(&bake()));
        let bytes = vitakiln_bake::bake(&blob, &Default::default()).expect("the blob is read").bytes;
        write_rays(&bytes.open().expect("the blob opens").level, &rays);
        let probe = || {
            let mut command = kiln("probe", &blob, &["ray"]);
            command.stdin(File::open(&rays).expect("the rays are read"));
            command
        };
        let others = [
            best(|| kiln("report", &blob, &[])),
            best(|| kiln("vpk", &blob, &[])),
            best(|| kiln("play", &blob, &["--frames", "1", "--screenshot", "frame.png"])),
            best(probe),
        ];
        let figures = [baking, memory].into_iter().chain(others).map(figure);
        table.row(&Vec::from_iter([name.clone()].into_iter().chain(figures)));
    }

    let table = Table::new(
        "A Tiled map as a PNG (ms on the clock)",
        &["Level", "kiln export", "tmxrasterizer", "Gain"],
    );
    // The two largest have more pixels than a picture may.
    for (name, file) in
        levels[..levels.len() - 2].iter().filter(|(_, file)| file.extension() == Some("tmx".as_ref()))
    {
        let ours = best(|| kiln("export", file, &["-o", "ours.png"]));
        let theirs = best(|| {
            let mut command = Command::new("tmxrasterizer");
            command.arg(file).arg(folder.path().join("theirs.png")).env("QT_QPA_PLATFORM", "offscreen");
            command
        });
        table.row(&[name.clone(), figure(ours), figure(theirs), figure(theirs / ours)]);
    }
}

/// Lines for `kiln probe`, from anywhere in the level and in any direction.
fn write_rays(level: &vitakiln::Level<'_>, file: &Path) {
    let (min, max) = match level.is_3d() {
        true => (level.extent().min.to_array().to_vec(), level.extent().max.to_array().to_vec()),
        false => (level.bounds().min.to_array().to_vec(), level.bounds().max.to_array().to_vec()),
    };
    let ranges =
        || min.iter().zip(&max).map(|(&min, &max)| (min, max)).chain(min.iter().map(|_| (-1.0, 1.0)));
    let random = &mut vitakiln_bench::random(1);
    let ray = |_| {
        Vec::from_iter(ranges().map(|(min, max)| (min + (max - min) * random.f32()).to_string())).join(" ")
            + "\n"
    };
    std::fs::write(file, String::from_iter((0..PROBES).map(ray))).expect("the rays are written");
}
