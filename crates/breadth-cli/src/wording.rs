//! The library's errors in the command's words.

use breadth::{Error, Setting};

/// The option that holds a setting, as it is typed.
pub fn option(setting: &Setting) -> String {
    match setting {
        Setting::Columns => "--columns A,B".to_owned(),
        Setting::Delimiter => "--delimiter".to_owned(),
        Setting::Directed(true) => "--directed".to_owned(),
        Setting::Directed(false) => "--undirected".to_owned(),
        Setting::Direction => "--direction".to_owned(),
        Setting::Encoding(label) => with_value("--encoding", label),
        Setting::Header(true) => "--header".to_owned(),
        Setting::Header(false) => "--no-header".to_owned(),
        Setting::InputFormat(name) => with_value("--input-format", name),
        Setting::MaxDepth(depth) => with_value("--max-depth", depth),
        Setting::MaxStates => "--max-states".to_owned(),
        Setting::Moves => "--moves".to_owned(),
        Setting::SkipBadRows => "--skip-bad-rows".to_owned(),
        Setting::TwoSided => "--two-sided".to_owned(),
    }
}

fn with_value(option: &str, value: &Option<impl std::fmt::Display>) -> String {
    match value {
        Some(value) => format!("{option} {value}"),
        None => option.to_owned(),
    }
}

pub fn message(error: &Error) -> String {
    error.worded(option)
}

/// A mistake on the command line. Its `cause` may name options.
pub fn usage(cause: impl Into<String>) -> Error {
    Error::BadQuery(cause.into().into())
}
