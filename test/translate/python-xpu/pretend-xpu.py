"""Runs a script as if there were an XPU: tensors stay on the CPU, but each knows where it would be."""
import runpy
import sys

import torch
from torch.overrides import TorchFunctionMode
from torch.utils._pytree import tree_leaves


def tensors_in(values):
    return [one for one in tree_leaves(values) if isinstance(one, torch.Tensor)]


def marked(values, on_xpu):
    for tensor in tensors_in(values):
        tensor.on_xpu = on_xpu
    return values


class Placement(TorchFunctionMode):
    on_xpu = 0

    def __torch_function__(self, function, types, args=(), kwargs=None):
        if function in (torch.Tensor.to, torch.Tensor.cpu):
            return marked(args[0].clone(), "xpu" in args[1:])
        # A gradient lies where its parameter does, but is made out of sight.
        if getattr(function, "__self__", None) is torch.Tensor.grad:
            return marked(function(*args), getattr(args[0], "on_xpu", False))
        places = {getattr(one, "on_xpu", False) for one in tensors_in((args, kwargs)) if one.dim() > 0}
        assert len(places) < 2, f"{function} got tensors on two devices"
        assert not (function is torch.Tensor.numpy and True in places), "numpy() needs a tensor on the CPU"
        Placement.on_xpu += True in places
        return marked(function(*args, **(kwargs or {})), True in places)


def move_module(module, device):
    marked([*module.parameters(), *module.buffers()], device == "xpu")
    return module


torch.xpu.is_available = lambda: sys._getframe(1).f_code.co_filename == sys.argv[1]
torch.nn.Module.to = move_module
with Placement():
    runpy.run_path(sys.argv[1], run_name="__main__")
assert Placement.on_xpu > 0, "nothing ran on the XPU"
