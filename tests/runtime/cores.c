/* ambiRunOnCores, which only the CPU back end has. */
#include <ambi/cores.h>

#include "support/support.h"

enum { ITEMS = 5000, SCRATCH_BYTES = 1000 };

/* It adds only if its scratch is aligned, and stays its own. */
static void addItem(const void *arguments, size_t item, void *scratch) {
    int *sums = *(int *const *)arguments;
    memset(scratch, (int)item, SCRATCH_BYTES);
    const bool isOwn = ((volatile unsigned char *)scratch)[0] == (unsigned char)item;
    if (isOwn && (uintptr_t)scratch % AMBI_SCRATCH_ALIGNMENT == 0) sums[item] += (int)item;
}

Test(cores, each_item_runs_once_in_each_launch_of_a_graph) {
    int *sums = managedMemory(ITEMS * sizeof(int));
    const ambiCoreWork work = {"addItem", addItem, &sums, sizeof sums, ITEMS, .scratchBytes = SCRATCH_BYTES};
    ambiStream_t stream;
    ambiGraph_t graph;
    ambiGraphExec_t executable;
    ASSERT_OK(ambiStreamCreate(&stream));
    ASSERT_OK(ambiStreamBeginCapture(stream, ambiStreamCaptureModeGlobal));
    ASSERT_OK(ambiRunOnCores(&work, stream));
    ASSERT_OK(ambiStreamEndCapture(stream, &graph));
    ASSERT_OK(ambiGraphInstantiateWithFlags(&executable, graph, 0));
    for (int i = 0; i < 2; i++) ASSERT_OK(ambiGraphLaunch(executable, stream));
    ASSERT_OK(ambiStreamSynchronize(stream));
    for (int i = 0; i < ITEMS; i++) cr_assert_eq(sums[i], 2 * i, "item %d", i);
}

static void failItem(const void *arguments, size_t item, void *scratch) {
    (void)arguments, (void)scratch;
    if (item == 3) ambiFailOnCores(ambiErrorLaunchFailure, "the fourth item");
}

Test(cores, an_items_failure_stops_the_device) {
    ASSERT_STATUS(ambiErrorInvalidValue, ambiRunOnCores(&(ambiCoreWork){.name = "nothing"}, NULL));
    ASSERT_OK(ambiRunOnCores(&(ambiCoreWork){"failItem", failItem, .items = ITEMS}, NULL));
    ASSERT_STATUS(ambiErrorLaunchFailure, ambiDeviceSynchronize());
    ASSERT_DETAIL("the fourth item");
}
