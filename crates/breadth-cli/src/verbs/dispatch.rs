//! From the verb on the command line to its function.

use breadth::Error;

use super::{cluster, completions, explain, knight, paths, save, search, surveys};
use crate::args::{ClusterVerb, Verb};
use crate::context::Context;
use crate::outcome::Outcome;

pub fn run(context: &Context) -> Result<Outcome, Error> {
    match &context.cli.verb {
        Verb::Search(args) => search::search(context, args),
        Verb::Path(args) => paths::path(context, args),
        Verb::Distance(args) => paths::distance(context, args),
        Verb::Tour(args) => paths::tour(context, args),
        Verb::Pairs(args) => surveys::pairs(context, args),
        Verb::Matrix(args) => surveys::matrix(context, args),
        Verb::Stats(args) => surveys::stats(context, args),
        Verb::Components(args) => surveys::components(context, args),
        Verb::Centrality(args) => surveys::centrality(context, args),
        Verb::Explain(args) => explain::explain(context, args),
        Verb::Save(args) => save::save(context, args),
        Verb::Cluster(ClusterVerb::Search(args)) => cluster::search(context, args),
        Verb::Knight { from, to } => knight::knight(from.as_deref(), to.as_deref()),
        Verb::Completions { shell } => completions::completions(*shell),
    }
}
