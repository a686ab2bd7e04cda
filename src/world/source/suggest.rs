//! "Did you mean ...?" for a misspelt name.

/// Longer names are not compared, because comparing two takes time by the product of their lengths.
const LONGEST_NAME: usize = 200;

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
