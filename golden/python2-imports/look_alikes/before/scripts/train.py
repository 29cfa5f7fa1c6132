import model

print model
