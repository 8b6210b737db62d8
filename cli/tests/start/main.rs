//! Starting a game, and knowing that it fits.

#[path = "../folder/mod.rs"]
mod folder;
mod journey;
mod new;
mod report;
#[cfg(unix)]
#[path = "../../../vita-build/tests/vpk/unpack.rs"]
mod unpack;

use std::path::Path;
use std::process::Command;

/// Runs `line` in `folder`, with `kiln` standing for the program under test. Gives its standard output if it
/// succeeds, or else its standard error.
fn shell(folder: &Path, line: &str, variables: &[(&str, &str)]) -> Result<String, String> {
    let mut words = line.split(' ');
    let program = words.next().map(|word| if word == "kiln" { env!("CARGO_BIN_EXE_kiln") } else { word });
    let mut command = Command::new(program.unwrap());
    let output = command.args(words).current_dir(folder).envs(variables.iter().copied()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

/// Likewise, for what must succeed.
#[track_caller]
fn succeed(folder: &Path, line: &str, variables: &[(&str, &str)]) -> String {
    shell(folder, line, variables).unwrap_or_else(|error| panic!("`{line}` failed:\n{error}"))
}

fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}
