/* ambi's streams are CUDA's, so a call must survive CUDA's own graph capture. */
#include "trial.h"

static void replay(Trial trial, const ambiGemmVariant *variant) {
    setShape(&trial, variant, 63, 65, 2049);
    trial.desc.splitK = 4;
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

Test(gemm_capture, packing_and_splitting_replay_from_a_graph, .init = requireDevice) { forEachVariant(replay); }
