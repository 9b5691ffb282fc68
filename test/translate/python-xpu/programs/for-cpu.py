import torch
import torch.nn as nn
from torch.utils.data import DataLoader, TensorDataset


class Block(nn.Module):
    def __init__(self):
        super().__init__()
        self.layer = nn.Linear(4, 4)

    def forward(self, x):
        return torch.relu(self.layer(x)) + torch.ones(4)


class Net(nn.Sequential):
    def __init__(self):
        super().__init__(Block(), nn.Linear(4, 1))


def train(model, batches, optimizer, criterion):
    for step, (inputs, targets) in enumerate(batches):  # one epoch
        optimizer.zero_grad()
        loss = criterion(model(inputs) * gain, targets)
        loss.backward()
        optimizer.step()
        print(f"step {step}: loss {loss.item():.5f}")


torch.manual_seed(0)
features = torch.randn(32, 4)
answers = features.sum(dim=1, keepdim=True) + torch.randn(32, 1)
gain = torch.ones(1, requires_grad=True)
data = DataLoader(TensorDataset(features, answers), batch_size=8, shuffle=True)
model = Net()
train(model, data, torch.optim.SGD([gain, *model.parameters()], lr=0.05), nn.MSELoss())
with torch.no_grad():
    print(f"prediction {model(torch.zeros(4)).numpy()[0]:.5f}, gain {gain.item():.5f}")
