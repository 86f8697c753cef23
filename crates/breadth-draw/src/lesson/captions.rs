//! The words of a lesson, which the terminal and the page share.

use std::collections::BTreeMap;

/// The language of a lesson.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// English.
    #[default]
    English,
    /// Simplified Chinese.
    Chinese,
}

impl Language {
    /// Each language with its code.
    pub const ALL: &[(&str, Self)] = &[("en", Self::English), ("zh", Self::Chinese)];
}

/// Sentences by key, with blanks such as `{v}`.
pub(super) struct Captions(pub(super) BTreeMap<String, String>);

impl Captions {
    pub(super) fn new(language: Language) -> Self {
        let json = match language {
            Language::English => include_str!("../../page/en.json"),
            Language::Chinese => include_str!("../../page/zh.json"),
        };
        Self(serde_json::from_str(json).expect("the captions are an object of strings"))
    }

    pub(super) fn say(&self, key: &str, values: &[(&str, String)]) -> String {
        let value = |blank: &str| values.iter().find(|(name, _)| *name == blank);
        fill(&self.0[key], |blank| value(blank).expect("each blank has a value").1.clone())
    }

    /// The first few of `count` names.
    pub(super) fn list(&self, names: impl Iterator<Item = String>, count: usize) -> String {
        const LISTED: usize = 10;
        let names = names.take(LISTED).collect::<Vec<_>>().join(&self.0["separator"]);
        match count {
            0 => self.0["empty"].clone(),
            1..=LISTED => names,
            _ => self.say("more", &[("v", names), ("count", (count - LISTED).to_string())]),
        }
    }
}

/// Fills each `{blank}` in one pass, so that a value which looks like a blank stays as it is.
pub(super) fn fill(template: &str, value: impl Fn(&str) -> String) -> String {
    let pieces = template.split(['{', '}']).enumerate();
    pieces.map(|(at, piece)| if at % 2 == 0 { piece.to_owned() } else { value(piece) }).collect()
}

#[test]
fn every_language_has_the_same_captions_with_the_same_blanks() {
    let blanks = |language| {
        let of = |text: &String| {
            let blanks = text.split(['{', '}']).skip(1).step_by(2).map(str::to_owned);
            blanks.collect::<std::collections::BTreeSet<_>>()
        };
        Captions::new(language)
            .0
            .iter()
            .map(|(key, text)| (key.clone(), of(text)))
            .collect::<Vec<_>>()
    };
    for &(_, language) in Language::ALL {
        assert_eq!(blanks(language), blanks(Language::English));
    }
}
