//! Runs the `farwalk` program on a copy of the world `hamlet`.

use std::{
    fs,
    io::Write,
    path::Path,
    process::{Command, Stdio},
};

use tempfile::TempDir;

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

pub struct Hamlet(pub TempDir);

impl Hamlet {
    /// With each `(old, new)` replaced throughout its files.
    pub fn with(edits: &[(&str, &str)]) -> Self {
        let folder = tempfile::Builder::new().prefix("小村 hamlet").tempdir().unwrap();
        let mut unused: Vec<_> = edits.iter().map(|&(old, _)| old).collect();
        for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/hamlet"))
            .unwrap()
            .flatten()
        {
            let text = fs::read_to_string(file.path()).unwrap();
            unused.retain(|old| !text.contains(old));
            let edited = edits.iter().fold(text, |text, (old, new)| text.replace(old, new));
            fs::write(folder.path().join(file.file_name()), edited).unwrap();
        }
        assert!(unused.is_empty(), "hamlet has no {unused:?}");
        Self(folder)
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.pipe(arguments, b"")
    }

    pub fn pipe(&self, arguments: &str, input: &[u8]) -> Ran {
        run(self.command().args(arguments.split_whitespace()), input)
    }

    pub fn command(&self) -> Command {
        let mut command = farwalk();
        command.arg("--world").arg(self.0.path()).current_dir(self.0.path());
        command
    }
}

pub fn farwalk() -> Command {
    Command::new(env!("CARGO_BIN_EXE_farwalk"))
}

pub fn run(command: &mut Command, input: &[u8]) -> Ran {
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { status: output.status.code().unwrap(), out, err }
}
