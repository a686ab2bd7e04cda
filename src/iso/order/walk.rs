//! A depth-first walk that yields whatever lies behind a node before the node itself.
//!
//! This is Gabow's path-based search for strongly connected components, on a stack of its own so
//! that no chain of boxes is too long for it.

/// The mark of a node that the walk has not reached.
const UNSEEN: u32 = u32::MAX;
/// The mark of a node that has been yielded.
const DONE: u32 = u32::MAX - 1;

#[derive(Clone, Copy, Debug)]
enum Step {
    Enter(usize),
    Leave(usize),
}

/// The state of a walk over nodes numbered from zero. It keeps its memory from one walk to the next.
#[derive(Debug, Default)]
pub(super) struct DepthFirstSearch {
    /// For each node [`UNSEEN`], [`DONE`], or its place in `open`.
    marks: Vec<u32>,
    /// The nodes entered and not yet yielded.
    open: Vec<usize>,
    /// The places in `open` where a group begins.
    group_starts: Vec<u32>,
    steps: Vec<Step>,
    behind: Vec<usize>,
}

impl DepthFirstSearch {
    pub(super) fn restart(&mut self, nodes: usize) {
        self.marks.clear();
        self.marks.resize(nodes, UNSEEN);
    }

    pub(super) fn is_done(&self, node: usize) -> bool {
        self.marks[node] == DONE
    }

    /// Counts a node as yielded without looking behind it. Says whether that is news.
    pub(super) fn pass(&mut self, node: usize) -> bool {
        std::mem::replace(&mut self.marks[node], DONE) != DONE
    }

    /// Yields all that is left behind `root`, and then `root`, in groups: a lone node, or nodes that
    /// form cycles. `list_behind` appends the nodes directly behind one, and may leave out those done.
    pub(super) fn visit(
        &mut self,
        root: usize,
        mut list_behind: impl FnMut(&Self, usize, &mut Vec<usize>),
        mut yield_group: impl FnMut(&[usize]),
    ) {
        let mut behind = std::mem::take(&mut self.behind);
        self.steps.push(Step::Enter(root));
        while let Some(step) = self.steps.pop() {
            match step {
                Step::Enter(node) if self.marks[node] == UNSEEN => {
                    self.marks[node] = self.open.len() as u32;
                    self.group_starts.push(self.marks[node]);
                    self.open.push(node);
                    self.steps.push(Step::Leave(node));
                    list_behind(self, node, &mut behind);
                    self.steps.extend(behind.drain(..).rev().map(Step::Enter));
                }
                // To meet an open node again is to close a cycle: all groups since join its group.
                Step::Enter(node) => {
                    while self.group_starts.pop_if(|start| *start > self.marks[node]).is_some() {}
                }
                Step::Leave(node) => {
                    if let Some(start) = self.group_starts.pop_if(|start| *start == self.marks[node]) {
                        yield_group(&self.open[start as usize..]);
                        for member in self.open.drain(start as usize..) {
                            self.marks[member] = DONE;
                        }
                    }
                }
            }
        }
        self.behind = behind;
    }
}
