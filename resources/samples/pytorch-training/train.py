"""Trains a small classifier on two spirals."""
import math

import torch
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
torch.manual_seed(1)
torch.cuda.manual_seed_all(1)

angles = torch.linspace(0.5, 2 * math.pi, 256, dtype=torch.float64)
arm = torch.stack([angles * angles.cos(), angles * angles.sin()], dim=1) / math.pi
points = torch.cat([arm, -arm]).float()
labels = torch.cat([torch.zeros(256), torch.ones(256)]).long()
loader = DataLoader(TensorDataset(points, labels), batch_size=64, shuffle=True)

model = nn.Sequential(nn.Linear(2, 32), nn.Tanh(), nn.Linear(32, 32), nn.Tanh(), nn.Linear(32, 2)).to(device)
optimizer = torch.optim.SGD(model.parameters(), lr=0.1, momentum=0.9)

for epoch in range(1, 41):
    total = 0.0
    for inputs, targets in loader:
        loss = nn.functional.cross_entropy(model(inputs.to(device)), targets.to(device))
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        total += loss.item()
    if epoch % 10 == 0:
        print(f"epoch {epoch}: loss {total / len(loader):.3f}")

if device.type == "cuda":
    torch.cuda.synchronize()
with torch.no_grad():
    right = (model(points.to(device)).argmax(dim=1).cpu() == labels).sum().item()
print(f"{right} of {len(labels)} points are classified correctly")
