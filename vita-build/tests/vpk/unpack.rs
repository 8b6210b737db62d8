//! Reads a VPK back. The `kiln` program's tests compile this file too.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;

/// The files in a VPK.
pub fn unpack(vpk: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut zip = zip::ZipArchive::new(std::fs::File::open(vpk).unwrap()).unwrap();
    let indices = 0..zip.len();
    let read = |index| {
        let (mut file, mut bytes) = (zip.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        (String::from_utf8(file.name_raw().to_vec()).unwrap(), bytes)
    };
    indices.map(read).collect()
}
