//! Positions in text files, and the lines that they are on.

use std::{ops::Range, sync::OnceLock};

use super::printable;

/// A text file that a [`Report`](super::Report) has read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct SourceId(pub(super) u32);

impl SourceId {
    pub fn span(self, bytes: Range<usize>) -> Span {
        Span { source: self, start: bytes.start as u32, end: bytes.end as u32 }
    }
}

/// A range of bytes in a text file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Span {
    pub source: SourceId,
    start: u32,
    end: u32,
}

impl Span {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// A part of this span. `bytes` is counted from the span's start.
    pub fn part(self, bytes: Range<usize>) -> Self {
        let offset = |byte: usize| (self.start + byte as u32).min(self.end);
        Self { start: offset(bytes.start), end: offset(bytes.end), ..self }
    }
}

/// The name and contents of a text file.
#[derive(Debug)]
pub(super) struct Source {
    pub name: String,
    pub text: String,
    /// The position of each `\n`, found when the first message needs a line number.
    newlines: OnceLock<Vec<u32>>,
}

/// The line on which a span begins, ready to print.
pub(super) struct Excerpt {
    pub text: String,
    /// The bytes of `text` to underline.
    pub marked: Range<usize>,
}

impl Source {
    pub fn new(name: String, text: String) -> Self {
        Self { name, text, newlines: OnceLock::new() }
    }

    /// The number of the line on which `span` begins, from 1.
    pub fn line(&self, span: Span) -> usize {
        let newlines =
            self.newlines.get_or_init(|| self.text.match_indices('\n').map(|(at, _)| at as u32).collect());
        let start = self.start_of(span);
        1 + newlines.partition_point(|&newline| (newline as usize) < start)
    }

    pub fn excerpt(&self, span: Span) -> Excerpt {
        /// The most bytes shown on either side of the span's start. A whole file may be one line.
        const CONTEXT: usize = 5000;
        let (text, start) = (&self.text, self.start_of(span));
        let before = &text[text.floor_char_boundary(start.saturating_sub(CONTEXT))..start];
        let rest =
            text[start..text.floor_char_boundary(start + CONTEXT)].split('\n').next().unwrap_or_default();
        let (marked, after) =
            rest.split_at(rest.floor_char_boundary((span.end as usize).saturating_sub(start)));
        let [before, marked, after] = [before.rsplit('\n').next().unwrap_or_default(), marked, after]
            .map(|part| printable(&part.replace('\t', "    ")));
        Excerpt { marked: before.len()..before.len() + marked.len(), text: before + &marked + &after }
    }

    /// A span in the blank lines at the end of the file is moved back to the last line with text.
    fn start_of(&self, span: Span) -> usize {
        self.text.floor_char_boundary((span.start as usize).min(self.text.trim_end().len()))
    }
}
