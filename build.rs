//! The built-in world and art are embedded whole, so a new file in either must rebuild the crate.

fn main() {
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=maps");
}
