//! Places the vertices of a tree in one column for each distance.
//!
//! A column is in the order of its parents, so no two edges of the tree cross. The longest column
//! is packed tight, and the others lie as near to their children or parents as their spacing allows.

use breadth::Visit;

/// The columns, each with its vertices from the top down, and the row of each vertex.
pub(crate) fn arrange(visits: &[Visit]) -> (Vec<Vec<usize>>, Vec<f64>) {
    let (mut columns, mut rows) = (Vec::new(), vec![0.0; visits.len()]);
    let all: Vec<_> = (0..visits.len()).collect();
    for level in all.chunk_by(|&a, &b| visits[a].distance == visits[b].distance) {
        let mut column = level.to_vec();
        column.sort_by_key(|&at| visits[at].parent.map(|parent| rows[parent] as usize));
        (0..).zip(&column).for_each(|(row, &at)| rows[at] = f64::from(row));
        columns.push(column);
    }
    let longest = (0..columns.len()).max_by_key(|&at| columns[at].len()).unwrap_or(0);
    for pair in columns[..=longest].windows(2).rev() {
        let mut wishes = vec![None; pair[0].len()];
        for children in pair[1].chunk_by(|&a, &b| visits[a].parent == visits[b].parent) {
            let middle = (rows[children[0]] + rows[children[children.len() - 1]]) / 2.0;
            visits[children[0]]
                .parent
                .inspect(|&parent| wishes[rows[parent] as usize] = Some(middle));
        }
        place(&pair[0], &wishes, &mut rows);
    }
    for column in &columns[longest + 1..] {
        let wishes: Vec<_> = column.iter().map(|&at| Some(rows[visits[at].parent?])).collect();
        place(column, &wishes, &mut rows);
    }
    (columns, rows)
}

/// Gives the vertices of `column` the rows nearest to their wishes that are in order, at least one
/// apart, and not above the first: adjacent vertices that would collide move as one block.
fn place(column: &[usize], wishes: &[Option<f64>], rows: &mut [f64]) {
    struct Block {
        vertices: usize,
        /// The sum and the number of the wishes, each less its vertex's place in the column.
        sum: f64,
        wishes: f64,
    }
    let mut blocks: Vec<Block> = Vec::new();
    for (place, wish) in (0..).zip(wishes) {
        let (sum, wishes) = wish.map_or((0.0, 0.0), |row| (row - f64::from(place), 1.0));
        let mut block = Block { vertices: 1, sum, wishes };
        while let Some(above) =
            blocks.pop_if(|above| above.sum * block.wishes >= block.sum * above.wishes)
        {
            block.vertices += above.vertices;
            block.sum += above.sum;
            block.wishes += above.wishes;
        }
        blocks.push(block);
    }
    let shifts =
        blocks.iter().flat_map(|block| vec![(block.sum / block.wishes).max(0.0); block.vertices]);
    for ((place, &at), shift) in (0..).zip(column).zip(shifts) {
        rows[at] = f64::from(place) + shift;
    }
}
