/* ambi's streams are CUDA's, so a call must survive CUDA's own graph capture. */
#include "trial.h"

Test(sgemm_capture, a_split_product_replays_from_a_graph, .init = requireDevice) {
    Trial trial = plainTrial(64, 64, 4096);
    trial.desc.splitK = 8;
    openTrial(&trial);
    ambiStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    ASSERT_OK(ambiStreamCreate(&stream));
    ASSERT_OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    enqueueTrial(&trial, stream);
    ASSERT_OK(cudaStreamEndCapture(stream, &graph));
    ASSERT_OK(cudaGraphInstantiate(&executable, graph, 0));
    uploadTrial(&trial);
    for (int i = 0; i < 2; i++) ASSERT_OK(cudaGraphLaunch(executable, stream));
    closeTrial(&trial);
}
