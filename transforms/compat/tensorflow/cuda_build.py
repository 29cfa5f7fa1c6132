from collections.abc import Iterator

from tfcodemod.api import Call, Finding, Module, rule


@rule("cuda-build", calls={"tensorflow.test.is_built_with_cuda"})
def ask_for_a_gpu_instead(call: Call, module: Module) -> Iterator[Finding]:
    """`tf.test.is_built_with_cuda()` no longer tells that there is a GPU.

    TensorFlow 1 had one package for the CPU and one for the GPU. Today's `tensorflow` for Linux is
    built with CUDA, so code behind this test now runs on a machine without a GPU. The fix asks for
    the devices, and is unsafe because a program may mean the build itself.
    """
    if module.era.is_tf1:
        text, fix = module.spell("tensorflow.config.list_physical_devices", call.node)
        yield module.unsafe(
            call.node,
            f"{module.code(call.node.func)} is now true even where there is no GPU",
            module.replace(call.node, f'bool({text}("GPU"))'),
            fix,
        )
