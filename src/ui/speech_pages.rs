//! Splits a long line of dialogue into pages. The rules know only whole lines, since page breaks depend on
//! the language.

use bevy::prelude::*;
use unicode_width::UnicodeWidthChar;

/// The most text on a page, counting a Chinese character as two letters.
const PAGE_WIDTH: usize = 200;

/// The line that is being shown, and how much of it has been read.
#[derive(Resource, Default)]
pub(super) struct Pages {
    text: String,
    /// Which line of its conversation it is.
    number: usize,
    /// The byte at which the page that is shown begins.
    start: usize,
}

impl Pages {
    /// Turns to the first page of `text`, unless the same line is already being shown.
    pub fn open(&mut self, number: usize, text: &str) {
        if (self.number, &*self.text) != (number, text) {
            *self = Self { text: text.into(), number, start: 0 };
        }
    }

    pub fn page(&self) -> &str {
        self.text[self.start..self.end()].trim()
    }

    pub fn is_last(&self) -> bool {
        self.end() == self.text.len()
    }

    pub fn turn(&mut self) {
        self.start = self.end();
    }

    /// A page ends after a sentence if one ends in its second half, or else after a word, or else anywhere.
    fn end(&self) -> usize {
        let (rest, mut width) = (&self.text[self.start..], 0);
        let overflow = rest.char_indices().find(|&(_, letter)| {
            width += if letter == '\n' { PAGE_WIDTH / 4 } else { letter.width().unwrap_or(0) };
            width > PAGE_WIDTH
        });
        let Some((most, _)) = overflow else { return self.text.len() };
        let after_last = |marks: &[&str]| {
            marks
                .iter()
                .filter_map(|mark| Some(rest[..most].rfind(mark)? + mark.len()))
                .max()
                .filter(|&end| end > most / 2)
        };
        self.start
            + after_last(&[". ", "! ", "? ", "\n", "。", "！", "？"])
                .or(after_last(&[" ", "，"]))
                .unwrap_or(most)
    }
}

#[cfg(test)]
mod tests {
    use unicode_width::UnicodeWidthStr;

    use super::*;

    #[test]
    fn pages_fit_and_lose_nothing_in_any_script() {
        let mut rng = fastrand::Rng::with_seed(3);
        for _ in 0..200 {
            let pieces = &["word ", "end. ", "河灯", "。", "unbroken", "e\u{301}", "\n"][rng.usize(..5)..];
            let text: String = (0..rng.usize(..300)).map(|_| *rng.choice(pieces).unwrap()).collect();
            let (mut pages, mut read) = (Pages::default(), String::new());
            pages.open(0, &text);
            loop {
                assert!(pages.page().replace('\n', "").width() <= PAGE_WIDTH);
                read += pages.page();
                if pages.is_last() {
                    break;
                }
                pages.turn();
            }
            assert_eq!(read.replace([' ', '\n'], ""), text.replace([' ', '\n'], ""));
        }
    }
}
