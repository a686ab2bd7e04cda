//! Writes `LICENSE-LIBRARIES.txt` from the licence files in the sources of the libraries in `Cargo.lock`.

mod texts;

use std::{collections::BTreeSet, error::Error, fmt::Write, fs, path::Path, process::Command};

use serde_json::Value;
use texts::Texts;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// `farwalk pack` finds the text in any version of the program by its first and last lines. Keep both.
const INTRODUCTION: &str = "\
LICENCES OF THE LIBRARIES IN FARWALK

This game is made with farwalk, whose own licences are in LICENSE-MIT and LICENSE-APACHE. Its program holds
some or all of the libraries below, depending on the system that it was built for. Each is listed with its
version, its licence, where to get its source code, its copyright notices, and the numbers of its licence
texts, which follow the list.

The libraries marked MPL-2.0, among them Symphonia, are under the Mozilla Public License 2.0. They are used
unchanged. You may get their source code, free of charge, from the address beside each.
";
const LAST_LINE: &str = "END OF THE LICENCES OF THE LIBRARIES IN FARWALK";

/// What the program holds that is not a package: its heading, its notice, and its licence.
const OTHER_PARTS: [[&str; 3]; 2] = [
    [
        "Rust's standard library (MIT OR Apache-2.0) https://github.com/rust-lang/rust",
        "Copyright The Rust Project Developers",
        "MIT",
    ],
    [
        "The font Fira Mono, a part of bevy_text (OFL-1.1) https://github.com/mozilla/Fira",
        "Digitized data copyright (c) 2012-2015, The Mozilla Foundation and Telefonica S.A.",
        "OFL-1.1",
    ],
];

/// The licences that ask for no notice beside a compiled program.
const NEED_NO_TEXT: [&str; 3] = ["BSL-1.0", "CC0-1.0", "MIT-0"];

fn main() -> Result<()> {
    std::env::set_current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."))?;
    let tree = output("cargo tree --locked --target all --edges normal,no-proc-macro --prefix none")?;
    let linked: BTreeSet<_> = tree.lines().filter_map(|line| line.split(" (").next()).collect();
    let metadata: Value = serde_json::from_str(&output("cargo metadata --locked --format-version 1")?)?;
    let packages = metadata["packages"].as_array().ok_or("cargo listed no packages")?;
    let standard = Path::new(output("rustc --print sysroot")?.trim()).join("share/doc/rust/licenses");
    let standard_text = |licence: &str| fs::read_to_string(standard.join(format!("{licence}.txt")));

    let (mut list, mut unlinked, mut texts) = (String::new(), String::new(), Texts::default());
    for [heading, notice, licence] in OTHER_PARTS {
        writeln!(list, "* {heading}\n    {notice}\n    Text {}", texts.add(&standard_text(licence)?).1)?;
    }
    for package in packages.iter().filter(|package| !package["source"].is_null()) {
        let field = |name| package[name].as_str().unwrap_or_default();
        let (name, version, licence) = (field("name"), field("version"), field("license"));
        if !linked.contains(format!("{name} v{version}").as_str()) {
            writeln!(unlinked, "+ {name} {version}")?;
            continue;
        }
        writeln!(list, "{}", format!("+ {name} {version} ({licence}) {}", field("repository")).trim_end())?;
        let mut own = texts::of_package(&Path::new(field("manifest_path")).with_file_name(""), licence)?;
        if own.is_empty() && !NEED_NO_TEXT.contains(&licence) {
            let offered = ["MIT", "Apache-2.0"].into_iter().find(|id| texts::offers(licence, id));
            own.push(standard_text(offered.ok_or_else(|| format!("{name} has no text of its licence"))?)?);
        }
        let (notices, numbers): (Vec<_>, BTreeSet<_>) = own.iter().map(|text| texts.add(text)).unzip();
        let mut notices: BTreeSet<_> = notices.into_iter().flatten().collect();
        if notices.is_empty() {
            notices.insert(format!("By {}", authors(package)));
        }
        for line in notices.into_iter().chain(numbers.iter().map(|number| format!("Text {number}"))) {
            writeln!(list, "    {line}")?;
        }
    }
    let others = "These only build or test farwalk and its tools, and are not in the program:";
    let whole = format!("{INTRODUCTION}\n{list}\n{others}\n\n{unlinked}{texts}\n{LAST_LINE}\n");
    Ok(fs::write("LICENSE-LIBRARIES.txt", whole)?)
}

/// The authors' names, without their addresses.
fn authors(package: &Value) -> String {
    let authors = package["authors"].as_array().into_iter().flatten();
    let names: Vec<_> = authors.filter_map(|author| author.as_str()?.split(" <").next()).collect();
    if names.is_empty() { "its contributors".into() } else { names.join(", ") }
}

fn output(command: &str) -> Result<String> {
    let mut words = command.split(' ');
    let output = Command::new(words.next().unwrap_or_default()).args(words).output()?;
    if !output.status.success() {
        return Err(format!("{command}: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}
