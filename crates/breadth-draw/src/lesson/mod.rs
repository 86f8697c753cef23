//! A trace, told as a lesson.

mod captions;
mod content;
mod narration;
mod page;

pub use captions::Language;
pub use content::Lesson;
