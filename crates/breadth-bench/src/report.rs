//! Prints results as the rows of a Markdown table.

use std::fmt;

/// What one piece of work took.
#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    /// The peak memory of the process, where one was measured.
    pub bytes: Option<u64>,
}

impl From<f64> for Cost {
    fn from(seconds: f64) -> Self {
        Self { seconds, bytes: None }
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (scale, unit) = [(1.0, "s"), (1e3, "ms")]
            .into_iter()
            .find(|(scale, _)| self.seconds * scale >= 1.0)
            .unwrap_or((1e6, "µs"));
        let amount = self.seconds * scale;
        let decimals = usize::from(amount < 100.0) + usize::from(amount < 10.0);
        write!(f, "{amount:.decimals$} {unit}")?;
        if let Some(bytes) = self.bytes {
            write!(f, ", {} MB", bytes / 1_000_000)?;
        }
        Ok(())
    }
}

pub fn heading(title: &str) {
    println!(
        "\n## {title}\n\n| work | Breadth | peer | peer's cost | ratio |\n| --- | --: | --- | --: | --: |"
    );
}

/// Prints how many times faster Breadth is, and returns that.
pub fn compare(work: &str, ours: impl Into<Cost>, peer: &str, theirs: impl Into<Cost>) -> f64 {
    let ours = ours.into();
    let theirs = theirs.into();
    let ratio = theirs.seconds / ours.seconds;
    println!("| {work} | {ours} | {peer} | {theirs} | {ratio:.*}x |", 1 + usize::from(ratio < 1.0));
    ratio
}

pub fn alone(work: &str, ours: impl Into<Cost>) {
    println!("| {work} | {} | | | |", ours.into());
}

pub fn geometric_mean(work: &str, ratios: &[f64]) {
    if !ratios.is_empty() {
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        println!("| {work}, geometric mean | | | | {mean:.1}x |");
    }
}
