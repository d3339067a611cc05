//! Clusters, chests out of reach, and stale marks.

use std::collections::BTreeSet;

use super::hover;
use crate::grid::{Direction, Grid, Pos};
use crate::puzzle::{Diagnostic, Report};
use crate::puzzles::chest::layout::Layout;
use crate::puzzles::chest::modern::Arrangement;
use crate::puzzles::chest::ruleset::Ruleset;
use crate::puzzles::chest::spot::Spot;
use crate::puzzles::chest::{Chests, rules};
use crate::text::plural;

const MAX_RELATED: usize = 24;
/// Thinning a larger cluster is a redesign, so its fix takes away only the first crowded chest.
const MAX_THINNED: usize = 400;

pub fn report(chests: &Chests, report: &mut Report) {
    let Chests { text, layout, .. } = chests;
    if let Some(modern) = &layout.modern
        && !text.is_draft
    {
        report_unreachable(chests, modern, report);
    }
    if !layout.is_valid {
        report_clusters(chests, report);
    }
    if !text.cells.cells().contains(&Spot::Marked) {
        return;
    }
    for (at, _) in
        text.cells.iter().filter(|&(at, &spot)| spot == Spot::Marked && layout.marked[at] != spot)
    {
        report.add(rules::STALE_MARK, |rule| {
            let message = format!("This mark is stale: {}", hover::why_not_placeable(layout, at));
            Diagnostic::new(rule, text.span(at), message)
                .relating(
                    layout.chests_beside(at).map(|chest| text.span(chest)),
                    "the chest beside it",
                )
                .fixes([text.fix("Remove the stale mark", [(at, Spot::Floor)]).safe()])
        });
    }
}

/// It has no fix, since opening a way is as likely meant as removing the chest.
fn report_unreachable(Chests { text, .. }: &Chests, modern: &Arrangement, report: &mut Report) {
    for at in modern.unreachable() {
        report.add(rules::UNREACHABLE, |rule| {
            let message = "No player can reach this chest: it does not touch the walkway";
            Diagnostic::new(rule, text.span(at), message)
        });
    }
}

fn report_clusters(chests: &Chests, report: &mut Report) {
    let layout = &chests.layout;
    let mut seen = Grid::filled(layout.marked.width(), layout.marked.height(), false);
    let mut cluster = Vec::new();
    for start in layout.marked.positions().filter(|&at| layout.is_crowded(at)) {
        if std::mem::replace(&mut seen[start], true) {
            continue;
        }
        cluster.clear();
        cluster.push(start);
        let mut visited = 0;
        while let Some(&at) = cluster.get(visited) {
            visited += 1;
            cluster.extend(
                layout
                    .chests_beside(at)
                    .filter(|&other| !std::mem::replace(&mut seen[other], true)),
            );
        }
        report.add(rules::CLUSTER, |_| cluster_problem(chests, &cluster));
    }
}

/// `cluster` starts with a chest that touches two others.
fn cluster_problem(Chests { text, layout, rules_lines }: &Chests, cluster: &[Pos]) -> Diagnostic {
    let start = cluster[0];
    let end_of_run = |direction| {
        let run =
            layout.marked.ray(start, direction).take_while(|&at| layout.marked[at] == Spot::Chest);
        run.last().unwrap_or(start)
    };
    let (left, right) = (end_of_run(Direction::Left), end_of_run(Direction::Right));
    let elsewhere = cluster.iter().filter(|at| !(left..=right).contains(at)).take(MAX_RELATED);
    let message =
        format!("{} chests are joined here, but only two can form a double chest", cluster.len());
    let fixes = removals(layout, cluster).into_iter().map(|removed| {
        let title = match removed[..] {
            [only] => format!("Remove the chest at {only}"),
            _ => format!("Remove {} of the cluster", plural(removed.len(), "chest")),
        };
        text.fix(title, Vec::from_iter(removed.iter().map(|&at| (at, Spot::Floor))))
    });
    Diagnostic::new(rules::CLUSTER, text.span(left).to(text.span(right)), message)
        .relating(elsewhere.map(|&at| text.span(at)), "joined to it")
        .fixes(fixes)
        .fixes([rules_lines.fix(Ruleset::Modern)])
}

/// Sets of chests whose removal fixes the cluster: each single one that does, or else one set.
fn removals(layout: &Layout, cluster: &[Pos]) -> Vec<Vec<Pos>> {
    if cluster.len() > MAX_THINNED {
        return vec![vec![cluster[0]]];
    }
    let mut cluster = cluster.to_vec();
    cluster.sort();
    let fixes = |&removed: &Pos| {
        let is_crowded =
            |&at: &Pos| layout.chests_beside(at).filter(|&other| other != removed).count() > 1;
        !cluster.iter().filter(|&&at| at != removed).any(is_crowded)
    };
    let singles: Vec<_> = cluster.iter().rev().copied().filter(fixes).map(|at| vec![at]).collect();
    if !singles.is_empty() {
        return singles;
    }
    let mut kept = BTreeSet::new();
    cluster.retain(|&at| {
        let kept_beside =
            |at| Vec::from_iter(layout.chests_beside(at).filter(|other| kept.contains(other)));
        let fits = match kept_beside(at)[..] {
            [] => true,
            [partner] => kept_beside(partner).is_empty(),
            _ => false,
        };
        !(fits && kept.insert(at))
    });
    vec![cluster]
}
