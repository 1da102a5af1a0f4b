#include "schedule.h"

typedef struct {
    int branch;
    size_t lastTask; /* which ends when the node does */
} Placed;

typedef struct {
    ambiSchedule *schedule;
    Placed *placed;                      /* by the node's index */
    size_t lastTasks[AMBI_MAX_BRANCHES]; /* of each branch so far */
    int chains;
} Layout;

static const ambiWork mark = {.type = ambiGraphNodeTypeEmpty};
static const size_t none = SIZE_MAX;

static void releaseSchedule(ambiResource *resource) {
    ambiSchedule *schedule = (ambiSchedule *)resource;
    ambiClearSteps(&schedule->steps);
    free(schedule->orders);
    free(schedule->branches);
    free(schedule);
}

static bool addTask(Layout *layout, int branch, ambiWork work, size_t awaited) {
    ambiSchedule *schedule = layout->schedule;
    const size_t task = schedule->steps.count;
    if (!ambiAppendStep(&schedule->steps, work)) return false;
    schedule->orders[task] =
        (ambiTaskOrder){.work = schedule->steps.items[task], .awaitedEarlier = awaited == none ? 0 : task - awaited};
    schedule->branches[task] = branch;
    if (branch >= schedule->branchCount) schedule->branchCount = branch + 1;
    layout->lastTasks[branch] = task;
    return true;
}

/* A node continues the chain of a dependency that is still its chain's last. Any other starts a chain. */
static int chooseBranch(Layout *layout, ambiGraphNode_t node) {
    for (size_t i = 0; i < node->after.count; i++) {
        const Placed before = layout->placed[node->after.items[i]->index];
        if (layout->lastTasks[before.branch] == before.lastTask) return before.branch;
    }
    return layout->chains++ % AMBI_MAX_BRANCHES;
}

static bool placeNode(Layout *layout, ambiGraphNode_t node) {
    const int branch = chooseBranch(layout, node);
    const size_t startTask = 0;
    if (node->after.count == 0 && branch != 0 && !addTask(layout, branch, mark, startTask)) return false;
    for (size_t i = 0; i < node->after.count; i++) {
        const Placed before = layout->placed[node->after.items[i]->index];
        if (before.branch != branch && !addTask(layout, branch, mark, before.lastTask)) return false;
    }
    if (node->steps.count == 0 && !addTask(layout, branch, mark, none)) return false;
    for (size_t i = 0; i < node->steps.count; i++)
        if (!addTask(layout, branch, node->steps.items[i], none)) return false;
    layout->placed[node->index] = (Placed){branch, layout->lastTasks[branch]};
    return true;
}

static bool layOut(Layout *layout, ambiNodes sorted) {
    ambiSchedule *schedule = layout->schedule;
    if (!addTask(layout, 0, mark, none)) return false;
    for (size_t i = 0; i < sorted.count; i++)
        if (!placeNode(layout, sorted.items[i])) return false;
    for (int branch = 1; branch < schedule->branchCount; branch++)
        if (!addTask(layout, 0, mark, layout->lastTasks[branch])) return false;
    if (!addTask(layout, 0, mark, none)) return false;
    schedule->orders[schedule->steps.count - 1].work.held = &schedule->resource;
    return true;
}

ambiSchedule *ambiScheduleNodes(ambiNodes sorted) {
    size_t mostTasks = AMBI_MAX_BRANCHES + 1; /* the start, a wait for each other branch, and the end */
    for (size_t i = 0; i < sorted.count; i++)
        mostTasks += sorted.items[i]->after.count + sorted.items[i]->steps.count + 2;
    ambiSchedule *schedule = malloc(sizeof *schedule);
    if (!schedule) return NULL;
    *schedule = (ambiSchedule){.resource = {1, releaseSchedule},
                               .orders = calloc(mostTasks, sizeof(ambiTaskOrder)),
                               .branches = calloc(mostTasks, sizeof(int))};
    Layout layout = {schedule, .placed = calloc(sorted.count + 1, sizeof(Placed))};
    const bool isWhole = schedule->orders && schedule->branches && layout.placed && layOut(&layout, sorted);
    free(layout.placed);
    if (isWhole) return schedule;
    releaseSchedule(&schedule->resource);
    return NULL;
}
