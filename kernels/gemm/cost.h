/* A model of the time that a plan would take, in cycles of one unit. It ranks plans and predicts nothing else. */
#pragma once

#include "card.h"
#include "plan.h"

double ambiEstimateCycles(const ambiProduct *product, const ambiPlan *plan, const ambiCard *card);
