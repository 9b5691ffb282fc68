from importlib.util import find_spec

if find_spec("torch"):
    import torch

    device = "xpu" if hasattr(torch, "xpu") and torch.xpu.is_available() else "cpu"
    print(int(torch.full((6,), 7.0, device=device).sum()))
else:
    import tensorflow as tf

    print(int(tf.reduce_sum(tf.fill((6,), 7.0))))
