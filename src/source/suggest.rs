//! "Did you mean ...?" for a misspelt name.

/// Longer names are not compared, because a comparison takes time in proportion to the product of the
/// lengths.
const LONGEST_NAME: usize = 200;

/// The work that one report may spend on suggestions, in pairs of letters compared.
const MOST_WORK: usize = 30_000_000;

/// Makes suggestions until it has done a fixed amount of work. Each suggestion compares one name with all the
/// known ones, so without a bound the time for many misspelt names would be quadratic.
#[derive(Debug, Default)]
pub(super) struct Suggester {
    work: usize,
}

impl Suggester {
    pub fn suggest<'a>(&mut self, wrong: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
        /// The cost of a comparison besides its letters.
        const OVERHEAD: usize = 50;
        if self.work > MOST_WORK {
            return None;
        }
        did_you_mean(
            wrong,
            known.into_iter().inspect(|name| self.work += OVERHEAD + name.len() * wrong.len()),
        )
    }
}

/// Suggests the name in `known` that is closest to `wrong`, if one is close enough to be a typing mistake.
pub(crate) fn did_you_mean<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let wrong = wrong.to_lowercase();
    let allowed = (wrong.chars().count() / 3).max(1);
    let (distance, nearest) = known
        .into_iter()
        .filter(|name| name.len().max(wrong.len()) <= LONGEST_NAME)
        .map(|name| {
            let name_lower = name.to_lowercase();
            // The start of a name, such as `pine` for `pine_1`, always counts as close.
            let cap = if wrong.len() > 2 && name_lower.starts_with(&wrong) { allowed } else { usize::MAX };
            (strsim::osa_distance(&wrong, &name_lower).min(cap), name)
        })
        .min()?;
    (distance <= allowed).then(|| format!("did you mean `{nearest}`?"))
}
