//! Rebuilds the crate when a file is added to the built-in world or art, and gives the Windows program its icon.

use std::{env, fs, io, path::Path};

const ICON: &str = "assets/art/icons/lantern.png";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=maps");
    if env::var("TARGET").is_ok_and(|target| target.ends_with("windows-msvc")) {
        let path = Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("icon.res");
        fs::write(&path, icon_resources(&fs::read(ICON)?))?;
        println!("cargo::rustc-link-arg-bins={}", path.display());
    }
    Ok(())
}

/// A `.res` file, which the linker takes as it is. The crates that write one need a resource compiler, and
/// a cross-build has none.
fn icon_resources(png: &[u8]) -> Vec<u8> {
    const PICTURE: u32 = 3;
    const GROUP: u32 = 14;
    let resource = |kind: u32, id: u32, data: &[u8]| {
        let header = [data.len() as u32, 32, kind << 16 | 0xffff, id << 16 | 0xffff, 0, 0, 0, 0];
        let mut bytes = [header.map(u32::to_le_bytes).as_flattened(), data].concat();
        bytes.resize(bytes.len().next_multiple_of(4), 0);
        bytes
    };
    // These are the low bytes of the PNG's width and height.
    let (width, height) = (png[19], png[23]);
    let entry = [0, 0, 1, 0, 1, 0, width, height, 0, 0, 1, 0, 32, 0];
    let group = [&entry[..], &(png.len() as u32).to_le_bytes(), &[1, 0]].concat();
    [resource(0, 0, &[]), resource(PICTURE, 1, png), resource(GROUP, 1, &group)].concat()
}
