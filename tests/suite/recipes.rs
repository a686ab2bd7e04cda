//! Reads the worlds of `docs/recipes.md`. The library's own tests use this file too.

use std::collections::BTreeMap;

/// Each recipe's heading, and its files by name.
pub fn all() -> Vec<(&'static str, BTreeMap<&'static str, &'static str>)> {
    let files = |text: &'static str| {
        text.split("```ron ").skip(1).filter_map(|block| block.split_once("```")?.0.split_once('\n'))
    };
    let mut sections = include_str!("../../docs/recipes.md").split("\n## ");
    let common = sections.next().unwrap_or_default();
    sections
        .map(|text| (text.lines().next().unwrap_or_default(), files(common).chain(files(text)).collect()))
        .collect()
}
