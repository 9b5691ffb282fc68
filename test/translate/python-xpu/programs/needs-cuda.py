# Written with no thought of a machine without a GPU.
import io
import torch
import torch.distributed as dist
from torch import nn
from torch.cuda.amp import GradScaler, autocast
from torch.nn.parallel import DistributedDataParallel as DDP

rank = 0
torch.cuda.set_device(rank)
dist.init_process_group("nccl", store=dist.HashStore(), rank=rank, world_size=1)
torch.manual_seed(0)
x, y = torch.randn(32, 4).cuda(non_blocking=True), torch.randn(32, 1).to(rank)
model = DDP(nn.Linear(4, 1).cuda(rank), device_ids=[rank])
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
scaler = GradScaler()
start, stop = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
side = torch.cuda.Stream()

start.record()
for step in range(3):
    optimizer.zero_grad()
    with autocast(True), torch.cuda.device(rank):
        loss = ((model(x) - y) ** 2).mean()
    scaler.scale(loss).backward()
    scaler.step(optimizer)
    scaler.update()
    print(f"loss {loss.item():.5f}")
stop.record()
torch.cuda.synchronize()
assert start.elapsed_time(stop) > 0 and f"{torch.cuda.get_device_name(0)}"

saved = io.BytesIO()
torch.save(model.module.state_dict(), saved)
saved.seek(0)
trained = nn.Linear(4, 1).to("cuda:%d" % rank)
trained.load_state_dict(torch.load(saved, map_location=f"cuda:{rank}"))
with torch.no_grad(), torch.cuda.stream(side):
    answer = trained(torch.ones(4, device=torch.cuda.current_device()))
torch.cuda.current_stream().wait_stream(side)
print(f"cuda says {answer.item():.5f}")
dist.destroy_process_group()
