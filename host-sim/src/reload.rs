//! Rebakes the current level when one of its files changes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use vitakiln::Game;
use vitakiln_bake::{Baked, Stamp, stamp};

use crate::levels::Origin;
use crate::{Error, Simulator};

type Stamps = BTreeMap<PathBuf, Stamp>;

/// The least time between two looks at the files: just under two frames.
const PAUSE: Duration = Duration::from_millis(30);

/// What came of a change to a level's files.
#[derive(Debug)]
pub enum Reload {
    /// The game has entered the new level. These are the bake's warnings.
    Entered(Vec<String>),
    /// The level is as it was.
    Unchanged,
    /// The game goes on in the last good level.
    Failed(Error),
}

/// Watches the files of a simulator's current level, and bakes on other threads while the game goes on.
#[derive(Default)]
pub struct Reloader {
    level: Option<String>,
    origin: Option<Origin>,
    /// As they were when the last bake began.
    baked: Stamps,
    /// As they were at the last look.
    seen: Stamps,
    last_look: Option<Instant>,
    bake: Option<JoinHandle<vitakiln_bake::Result<Baked>>>,
}

impl Reloader {
    /// Looks for changes and for a finished bake, and never waits. Call it every frame. A bake starts once the
    /// files have been the same for 30 ms, so that an editor can finish saving.
    ///
    /// It does nothing during a replay or a recording, which hold for one bake of a level.
    pub fn poll<G: Game>(&mut self, simulator: &mut Simulator<G>) -> Option<Reload> {
        if simulator.is_replaying() || simulator.is_recording() {
            return None;
        }
        if self.level.as_deref() != Some(simulator.level_name()) {
            self.watch(simulator);
        }
        if let Some(bake) = self.bake.take_if(|bake| bake.is_finished()) {
            let baked = bake.join().unwrap_or_else(|_| Err(vitakiln_bake::Error::new("the bake panicked")));
            return self.finish(simulator, baked);
        }
        if self.last_look.is_none_or(|look| look.elapsed() >= PAUSE) {
            self.look();
        }
        None
    }

    fn look(&mut self) {
        let now = stamps(self.baked.keys().cloned());
        if self.bake.is_none() && now != self.baked && now == self.seen {
            self.baked.clone_from(&now);
            self.start();
        }
        (self.seen, self.last_look) = (now, Some(Instant::now()));
    }

    fn watch<G: Game>(&mut self, simulator: &Simulator<G>) {
        let origin = simulator.levels.origin(simulator.level_name());
        let files = origin.iter().flat_map(|origin| origin.sources.iter().chain([&origin.file]));
        let (baked, is_first) = (stamps(files.cloned()), self.level.is_none());
        *self = Self { level: Some(simulator.level_name().to_owned()), origin, baked, ..Self::default() };
        // Only a bake can tell which files those are, and whether they changed while another level was played.
        if !(is_first && self.origin.as_ref().is_some_and(|origin| !origin.sources.is_empty())) {
            self.start();
        }
    }

    fn start(&mut self) {
        self.bake = self.origin.clone().map(|Origin { file, options, .. }| {
            std::thread::spawn(move || {
                // Threads of its own, as frames would otherwise queue behind it.
                let threads = rayon::ThreadPoolBuilder::new().build().map_err(vitakiln_bake::Error::new)?;
                threads.install(|| vitakiln_bake::bake(&file, &options))
            })
        });
    }

    fn finish<G: Game>(
        &mut self,
        simulator: &mut Simulator<G>,
        baked: vitakiln_bake::Result<Baked>,
    ) -> Option<Reload> {
        let (name, origin) = (self.level.clone()?, self.origin.clone()?);
        let Baked { bytes, notes, .. } = match baked {
            Ok(baked) => baked,
            Err(error) => {
                // The cure may be in a file that no good bake has read, or that is not there yet.
                let suspects = error.file.iter().chain([&origin.file]);
                self.also_watch(suspects.flat_map(|file| with_neighbours(file)).collect());
                return Some(Reload::Failed(error.into()));
            }
        };
        self.baked.retain(|file, _| notes.sources.contains(file));
        self.also_watch(notes.sources.clone());
        let is_same = simulator.loaded.is(&bytes);
        if !is_same && let Err(error) = simulator.swap(&name, bytes.clone()) {
            return Some(Reload::Failed(error));
        }
        simulator.levels.insert(&name, Origin { sources: notes.sources, ..origin }, bytes);
        Some(if is_same { Reload::Unchanged } else { Reload::Entered(notes.warnings) })
    }

    fn also_watch(&mut self, files: Vec<PathBuf>) {
        for (file, stamp) in stamps(files) {
            self.baked.entry(file).or_insert(stamp);
        }
    }
}

fn stamps(files: impl IntoIterator<Item = PathBuf>) -> Stamps {
    files.into_iter().map(|file| (file.clone(), stamp(&file))).collect()
}

/// `file`, its folder, which changes when a file is added, and the folders in that.
fn with_neighbours(file: &Path) -> Vec<PathBuf> {
    let folder = Path::new(".").join(file.with_file_name(""));
    let entries = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    entries.filter(|entry| entry.is_dir()).chain([file.to_owned(), folder]).collect()
}
