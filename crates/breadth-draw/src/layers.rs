//! Places the vertices of a tree in one column for each distance.
//!
//! A column is in the order of its parents, so no two edges of the tree cross. The longest column
//! is packed tight, and the others lie as near to their children or parents as their spacing allows.

use breadth::Visit;

/// The columns, each with its vertices from the top down, and the row of each vertex.
pub(crate) fn arrange(visits: &[Visit]) -> (Vec<Vec<usize>>, Vec<f64>) {
    let mut columns = Vec::new();
    let mut rows = vec![0.0; visits.len()];
    let all: Vec<_> = (0..visits.len()).collect();
    for level in all.chunk_by(|&a, &b| visits[a].distance == visits[b].distance) {
        let mut column = level.to_vec();
        column.sort_by_key(|&at| visits[at].parent.map(|parent| rows[parent] as usize));
        for (row, &at) in (0..).zip(&column) {
            rows[at] = f64::from(row);
        }
        columns.push(column);
    }
    let longest = (0..columns.len()).max_by_key(|&at| columns[at].len()).unwrap_or(0);
    for pair in columns[..=longest].windows(2).rev() {
        let mut targets = vec![None; pair[0].len()];
        for children in pair[1].chunk_by(|&a, &b| visits[a].parent == visits[b].parent) {
            let middle = (rows[children[0]] + rows[children[children.len() - 1]]) / 2.0;
            if let Some(parent) = visits[children[0]].parent {
                targets[rows[parent] as usize] = Some(middle);
            }
        }
        assign_rows(&pair[0], &targets, &mut rows);
    }
    for column in &columns[longest + 1..] {
        let targets: Vec<_> = column.iter().map(|&at| Some(rows[visits[at].parent?])).collect();
        assign_rows(column, &targets, &mut rows);
    }
    (columns, rows)
}

/// Gives the vertices of `column` the rows nearest to their target rows that are in order, at least one
/// apart, and not above the first: adjacent vertices that would collide move as one block.
fn assign_rows(column: &[usize], targets: &[Option<f64>], rows: &mut [f64]) {
    struct Block {
        vertices: usize,
        /// The sum and the number of the targets, each less its vertex's index in the column.
        sum: f64,
        targets: f64,
    }
    let mut blocks: Vec<Block> = Vec::new();
    for (index, target) in (0..).zip(targets) {
        let (sum, targets) = target.map_or((0.0, 0.0), |row| (row - f64::from(index), 1.0));
        let mut block = Block { vertices: 1, sum, targets };
        while let Some(above) =
            blocks.pop_if(|above| above.sum * block.targets >= block.sum * above.targets)
        {
            block.vertices += above.vertices;
            block.sum += above.sum;
            block.targets += above.targets;
        }
        blocks.push(block);
    }
    let shifts =
        blocks.iter().flat_map(|block| vec![(block.sum / block.targets).max(0.0); block.vertices]);
    for ((index, &at), shift) in (0..).zip(column).zip(shifts) {
        rows[at] = f64::from(index) + shift;
    }
}
