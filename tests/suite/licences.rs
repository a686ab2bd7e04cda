//! `LICENSE-LIBRARIES.txt`, which releases and packed games carry.

use std::collections::BTreeSet;

const LICENCES: &str = include_str!("../../LICENSE-LIBRARIES.txt");

#[test]
fn the_licences_account_for_exactly_the_libraries_in_the_lock_file() {
    let packages = include_str!("../../Cargo.lock").split("[[package]]");
    let locked: BTreeSet<_> = packages
        .filter(|package| package.contains("\nsource = "))
        .map(|package| package.split('"').skip(1).step_by(2).take(2).collect::<Vec<_>>())
        .collect();
    let listed: BTreeSet<_> = LICENCES
        .lines()
        .filter_map(|line| line.strip_prefix("+ "))
        .map(|line| line.split(' ').take(2).collect::<Vec<_>>())
        .collect();
    let stale: Vec<_> = locked.symmetric_difference(&listed).collect();
    assert!(stale.is_empty(), "run `cargo run -p farwalk-licences`, for {stale:?}");
}

#[test]
fn a_library_under_the_mozilla_licence_has_its_text_and_the_address_of_its_source() {
    let mut libraries = LICENCES.lines().filter(|line| line.starts_with("+ ") && line.contains("MPL-2.0"));
    assert!(libraries.clone().any(|line| line.starts_with("+ symphonia ")));
    assert!(libraries.all(|line| line.contains("https://")));
    assert!(LICENCES.contains("Mozilla Public License Version 2.0"));
}
