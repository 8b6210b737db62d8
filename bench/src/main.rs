//! Runs every benchmark, or those that the arguments name, and ends with one table of them all.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};

const BENCHMARKS: [&str; 13] = [
    "union",
    "levels",
    "collision",
    "art",
    "meshes",
    "terrain",
    "gravity",
    "decal",
    "density",
    "commands",
    "frames",
    "reload",
    "arm",
];

fn main() -> std::io::Result<ExitCode> {
    let named: Vec<_> = std::env::args().skip(1).filter(|name| !name.is_empty()).collect();
    let seed = vitakiln_bench::seed().to_string();
    println!("Generated levels and queries come from seed {seed}.");
    let mut printed = String::new();
    for name in if named.is_empty() { BENCHMARKS.map(String::from).into() } else { named } {
        let (manifest, arguments): (_, &[&str]) = match name.as_str() {
            // These need the main workspace: its simulator, and its tests' way of counting instructions.
            "frames" | "reload" => ("../Cargo.toml", &["--example", &name]),
            "arm" => ("../Cargo.toml", &["--example", "arm_counts"]),
            name => ("Cargo.toml", &["--release", "--bin", name]),
        };
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .args(["run", "--quiet", "--manifest-path"])
            .arg(Path::new(env!("CARGO_MANIFEST_DIR")).join(manifest));
        let mut child = cargo.args(arguments).env("KILN_SEED", &seed).stdout(Stdio::piped()).spawn()?;
        for line in BufReader::new(child.stdout.take().expect("it is piped")).lines() {
            let line = line? + "\n";
            print!("{line}");
            printed += &line;
        }
        if !child.wait()?.success() {
            return Ok(ExitCode::FAILURE);
        }
    }
    vitakiln_bench::summarise(&printed);
    Ok(ExitCode::SUCCESS)
}
